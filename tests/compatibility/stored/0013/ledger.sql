PRAGMA application_id = 1128419918;
PRAGMA foreign_keys = OFF;
BEGIN;
CREATE TABLE projects (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uuid TEXT NOT NULL, 
	name TEXT NOT NULL, 
	root TEXT, 
	first_commit TEXT, 
	inode TEXT, 
	muted BOOLEAN NOT NULL, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	edits JSON, 
	CONSTRAINT uq_projects_uuid UNIQUE (uuid), 
	CONSTRAINT uq_projects_name UNIQUE (name), 
	CONSTRAINT uq_projects_root UNIQUE (root)
);
CREATE TABLE events (
	seq INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uuid TEXT NOT NULL, 
	at TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	goal_id INTEGER, 
	project_id INTEGER, 
	human TEXT NOT NULL, 
	agent TEXT, 
	conversation TEXT, 
	data JSON NOT NULL, 
	CONSTRAINT uq_events_uuid UNIQUE (uuid)
);
CREATE TABLE blobs (
	digest TEXT NOT NULL, 
	content TEXT NOT NULL, 
	CONSTRAINT pk_blobs PRIMARY KEY (digest)
);
CREATE TABLE team_unsent (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	row_id INTEGER NOT NULL, 
	goal_id INTEGER
);
CREATE TABLE team_blobs (
	project_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	CONSTRAINT pk_team_blobs PRIMARY KEY (project_id, digest)
);
CREATE TABLE team_held (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	project_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	uuid TEXT, 
	goal TEXT, 
	reason TEXT NOT NULL, 
	message TEXT NOT NULL, 
	text TEXT NOT NULL, 
	proposal_id INTEGER, 
	dismissed BOOLEAN NOT NULL, 
	CONSTRAINT uq_team_held_project_id_digest UNIQUE (project_id, digest)
);
CREATE TABLE team_conflicts (
	project_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	uuid TEXT NOT NULL, 
	CONSTRAINT pk_team_conflicts PRIMARY KEY (project_id, kind, uuid)
);
CREATE TABLE project_clones (
	root TEXT NOT NULL, 
	project_id INTEGER NOT NULL, 
	inode TEXT, 
	CONSTRAINT pk_project_clones PRIMARY KEY (root), 
	CONSTRAINT fk_project_clones_project_id FOREIGN KEY(project_id) REFERENCES projects (id)
);
CREATE TABLE entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uuid TEXT NOT NULL, 
	project_id INTEGER, 
	category TEXT NOT NULL, 
	status TEXT NOT NULL, 
	title TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	tags JSON NOT NULL, 
	source TEXT, 
	title_key TEXT, 
	superseded_by_id INTEGER, 
	reason TEXT, 
	expires_at TEXT, 
	cited_path TEXT, 
	cited_digest TEXT, 
	aliases JSON, 
	text TEXT NOT NULL, 
	when_paths JSON, 
	when_commands JSON, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	edits JSON, 
	CONSTRAINT uq_entries_uuid UNIQUE (uuid), 
	CONSTRAINT fk_entries_project_id FOREIGN KEY(project_id) REFERENCES projects (id)
);
CREATE TABLE proposals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uuid TEXT NOT NULL, 
	project_id INTEGER, 
	kind TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	status TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	title TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	change JSON NOT NULL, 
	created TEXT, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	edits JSON, 
	CONSTRAINT uq_proposals_uuid UNIQUE (uuid), 
	CONSTRAINT fk_proposals_project_id FOREIGN KEY(project_id) REFERENCES projects (id)
);
CREATE TABLE goals (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uuid TEXT NOT NULL, 
	project_id INTEGER, 
	title TEXT NOT NULL, 
	objective TEXT, 
	paths JSON NOT NULL, 
	status TEXT NOT NULL, 
	reason TEXT, 
	rules_version INTEGER, 
	completion TEXT, 
	locked_at TEXT, 
	started_at TEXT, 
	ended_at TEXT, 
	active_at TEXT NOT NULL, 
	active_seq INTEGER NOT NULL, 
	lock_manifest TEXT, 
	uncommitted_tests JSON, 
	out_of_scope JSON, 
	regressed JSON, 
	rechecked_at TEXT, 
	aliases JSON, 
	used JSON, 
	amended JSON, 
	since TEXT, 
	refactor BOOLEAN, 
	changes_tests JSON, 
	agent_choices JSON, 
	"before" JSON, 
	old_since BOOLEAN, 
	assurance TEXT, 
	ending JSON, 
	brief TEXT, 
	standing_file JSON, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	edits JSON, 
	CONSTRAINT uq_goals_uuid UNIQUE (uuid), 
	CONSTRAINT fk_goals_project_id FOREIGN KEY(project_id) REFERENCES projects (id)
);
CREATE TABLE team_shares (
	project_id INTEGER NOT NULL, 
	via TEXT NOT NULL, 
	name TEXT NOT NULL, 
	machine TEXT NOT NULL, 
	trust_checks BOOLEAN NOT NULL, 
	position TEXT, 
	receiving BOOLEAN NOT NULL, 
	members JSON NOT NULL, 
	release INTEGER, 
	synced_at TEXT, 
	tried_at TEXT, 
	problem TEXT, 
	CONSTRAINT pk_team_shares PRIMARY KEY (project_id), 
	CONSTRAINT fk_team_shares_project_id FOREIGN KEY(project_id) REFERENCES projects (id)
);
CREATE TABLE links (
	entry_id INTEGER NOT NULL, 
	target TEXT NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY (entry_id, target), 
	CONSTRAINT fk_links_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id)
);
CREATE TABLE credits (
	id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	entry_id INTEGER NOT NULL, 
	occasion TEXT NOT NULL, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_credits PRIMARY KEY (id), 
	CONSTRAINT uq_credits_entry_id_occasion UNIQUE (entry_id, occasion), 
	CONSTRAINT uq_credits_uuid UNIQUE (uuid), 
	CONSTRAINT fk_credits_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id)
);
CREATE TABLE goal_projects (
	goal_id INTEGER NOT NULL, 
	project_id INTEGER NOT NULL, 
	CONSTRAINT pk_goal_projects PRIMARY KEY (goal_id, project_id), 
	CONSTRAINT fk_goal_projects_goal_id FOREIGN KEY(goal_id) REFERENCES goals (id), 
	CONSTRAINT fk_goal_projects_project_id FOREIGN KEY(project_id) REFERENCES projects (id)
);
CREATE TABLE goal_worktrees (
	goal_id INTEGER NOT NULL, 
	worktree TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	branches TEXT, 
	branch_since INTEGER, 
	CONSTRAINT pk_goal_worktrees PRIMARY KEY (goal_id, worktree), 
	CONSTRAINT fk_goal_worktrees_goal_id FOREIGN KEY(goal_id) REFERENCES goals (id)
);
CREATE TABLE requirements (
	id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	goal_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	type TEXT NOT NULL, 
	text TEXT NOT NULL, 
	optional BOOLEAN NOT NULL, 
	verify TEXT, 
	command TEXT, 
	expect TEXT, 
	cwd TEXT, 
	timeout DOUBLE, 
	watch JSON NOT NULL, 
	guard JSON NOT NULL, 
	project_id INTEGER, 
	removed BOOLEAN NOT NULL, 
	changed_seq INTEGER NOT NULL, 
	imported BOOLEAN, 
	baseline TEXT, 
	accepted JSON, 
	amendments INTEGER, 
	results TEXT, 
	rehearse BOOLEAN, 
	"before" JSON, 
	standing BOOLEAN, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	edits JSON, 
	CONSTRAINT pk_requirements PRIMARY KEY (id), 
	CONSTRAINT uq_requirements_goal_id_label UNIQUE (goal_id, label), 
	CONSTRAINT uq_requirements_uuid UNIQUE (uuid), 
	CONSTRAINT fk_requirements_goal_id FOREIGN KEY(goal_id) REFERENCES goals (id), 
	CONSTRAINT fk_requirements_project_id FOREIGN KEY(project_id) REFERENCES projects (id)
);
CREATE TABLE questions (
	id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	goal_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	text TEXT NOT NULL, 
	recommended TEXT, 
	answer TEXT, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	edits JSON, 
	CONSTRAINT pk_questions PRIMARY KEY (id), 
	CONSTRAINT uq_questions_goal_id_label UNIQUE (goal_id, label), 
	CONSTRAINT uq_questions_uuid UNIQUE (uuid), 
	CONSTRAINT fk_questions_goal_id FOREIGN KEY(goal_id) REFERENCES goals (id)
);
CREATE TABLE acknowledgements (
	id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	goal_id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	mode TEXT NOT NULL, 
	reason TEXT, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	edits JSON, 
	CONSTRAINT pk_acknowledgements PRIMARY KEY (id), 
	CONSTRAINT uq_acknowledgements_goal_id_entry_id UNIQUE (goal_id, entry_id), 
	CONSTRAINT uq_acknowledgements_uuid UNIQUE (uuid), 
	CONSTRAINT fk_acknowledgements_goal_id FOREIGN KEY(goal_id) REFERENCES goals (id), 
	CONSTRAINT fk_acknowledgements_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id)
);
CREATE TABLE waivers (
	id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	goal_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	"before" JSON NOT NULL, 
	"after" JSON NOT NULL, 
	decision_id INTEGER, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_waivers PRIMARY KEY (id), 
	CONSTRAINT uq_waivers_uuid UNIQUE (uuid), 
	CONSTRAINT fk_waivers_goal_id FOREIGN KEY(goal_id) REFERENCES goals (id), 
	CONSTRAINT fk_waivers_decision_id FOREIGN KEY(decision_id) REFERENCES entries (id)
);
CREATE TABLE work (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uuid TEXT NOT NULL, 
	goal_id INTEGER, 
	project_id INTEGER, 
	title TEXT NOT NULL, 
	details TEXT, 
	status TEXT NOT NULL, 
	assignee TEXT, 
	claimed_by TEXT, 
	claimed_in JSON NOT NULL, 
	claimed_at TEXT, 
	result TEXT, 
	reason TEXT, 
	done_seq INTEGER, 
	aliases JSON, 
	tags JSON, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	edits JSON, 
	CONSTRAINT uq_work_uuid UNIQUE (uuid), 
	CONSTRAINT fk_work_goal_id FOREIGN KEY(goal_id) REFERENCES goals (id), 
	CONSTRAINT fk_work_project_id FOREIGN KEY(project_id) REFERENCES projects (id)
);
CREATE TABLE failures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uuid TEXT NOT NULL, 
	goal_id INTEGER, 
	project_id INTEGER, 
	resolved BOOLEAN NOT NULL, 
	message TEXT NOT NULL, 
	command TEXT, 
	cwd TEXT, 
	output TEXT, 
	imported BOOLEAN, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	edits JSON, 
	CONSTRAINT uq_failures_uuid UNIQUE (uuid), 
	CONSTRAINT fk_failures_goal_id FOREIGN KEY(goal_id) REFERENCES goals (id), 
	CONSTRAINT fk_failures_project_id FOREIGN KEY(project_id) REFERENCES projects (id)
);
CREATE TABLE work_serves (
	work_id INTEGER NOT NULL, 
	requirement_id INTEGER NOT NULL, 
	CONSTRAINT pk_work_serves PRIMARY KEY (work_id, requirement_id), 
	CONSTRAINT fk_work_serves_work_id FOREIGN KEY(work_id) REFERENCES work (id), 
	CONSTRAINT fk_work_serves_requirement_id FOREIGN KEY(requirement_id) REFERENCES requirements (id)
);
CREATE TABLE work_dependencies (
	work_id INTEGER NOT NULL, 
	depends_on_id INTEGER NOT NULL, 
	CONSTRAINT pk_work_dependencies PRIMARY KEY (work_id, depends_on_id), 
	CONSTRAINT fk_work_dependencies_work_id FOREIGN KEY(work_id) REFERENCES work (id), 
	CONSTRAINT fk_work_dependencies_depends_on_id FOREIGN KEY(depends_on_id) REFERENCES work (id)
);
CREATE TABLE evidence (
	id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	requirement_id INTEGER NOT NULL, 
	seq INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	type TEXT, 
	actual TEXT, 
	worktree TEXT, 
	fingerprint TEXT, 
	manifest TEXT, 
	command TEXT, 
	exit_code INTEGER, 
	timed_out BOOLEAN, 
	duration DOUBLE, 
	tests INTEGER, 
	problem TEXT, 
	output_bytes INTEGER, 
	output_sha256 TEXT, 
	written JSON, 
	follows JSON, 
	skipped INTEGER, 
	names TEXT, 
	lost_tests JSON, 
	rehearsal JSON, 
	red_run JSON, 
	already_failing JSON, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_evidence PRIMARY KEY (id), 
	CONSTRAINT uq_evidence_uuid UNIQUE (uuid), 
	CONSTRAINT fk_evidence_requirement_id FOREIGN KEY(requirement_id) REFERENCES requirements (id)
);
CREATE TABLE solutions (
	id INTEGER NOT NULL, 
	uuid TEXT NOT NULL, 
	failure_id INTEGER NOT NULL, 
	verdict TEXT NOT NULL, 
	text TEXT NOT NULL, 
	reproduction TEXT, 
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_solutions PRIMARY KEY (id), 
	CONSTRAINT uq_solutions_uuid UNIQUE (uuid), 
	CONSTRAINT fk_solutions_failure_id FOREIGN KEY(failure_id) REFERENCES failures (id)
);
CREATE TABLE search_documents (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, ref_id INTEGER NOT NULL, project_id INTEGER, digest TEXT NOT NULL, seq INTEGER NOT NULL, expires_at TEXT, UNIQUE (kind, ref_id));
CREATE TABLE search_state (seq INTEGER NOT NULL, documents INTEGER NOT NULL);
CREATE TABLE search_languages (name TEXT PRIMARY KEY);
CREATE VIRTUAL TABLE search_text USING fts5(title, tags, body, scope, tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'");
CREATE TABLE search_shelves (entry_id INTEGER PRIMARY KEY, scope INTEGER NOT NULL, shelf INTEGER NOT NULL, created_at TEXT NOT NULL);
CREATE TABLE search_ties (key TEXT, scope INTEGER, strength INTEGER, entry_id INTEGER, pattern TEXT, PRIMARY KEY (key, scope, strength, entry_id DESC, pattern)) WITHOUT ROWID;
CREATE TABLE search_statements (key TEXT, scope INTEGER, entry_id INTEGER, PRIMARY KEY (key, scope, entry_id)) WITHOUT ROWID;
CREATE TABLE search_overtaken (entry_id INTEGER, newer_id INTEGER, PRIMARY KEY (entry_id, newer_id)) WITHOUT ROWID;
CREATE TABLE search_aliases (key TEXT, kind TEXT, ref_id INTEGER, PRIMARY KEY (key, kind, ref_id)) WITHOUT ROWID;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num));
INSERT INTO projects VALUES (1, 'ef928a44-468d-4d7e-8b10-25b57ead007b', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '1275694', 0, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO projects VALUES (2, '0e4a4ad0-9489-4816-ab14-57c8b46de515', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO events VALUES (1, '6e6ddc88-e40c-44cf-9fdf-256468809258', '2026-12-31T01:22:31Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, 'f108960b-fc4f-4243-b2f9-70b23c2a19ad', '2026-12-31T01:22:31Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, '9aff88dc-bd9a-4f15-b093-6f9e1b356b09', '2026-12-31T01:22:31Z', 'project.joined', 'shop', NULL, 1, 'owner', NULL, NULL, '{"folder": "/example/second shop"}');
INSERT INTO events VALUES (4, 'f166f062-0cde-47ad-a089-59bb8714fdd4', '2026-12-31T01:22:31Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (5, '6a9cc033-7ddb-40ca-8602-e5ec8d745a43', '2026-12-31T01:22:31Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (6, '7463af69-2238-4069-a2a3-07242a3ed479', '2026-12-31T01:22:31Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (7, 'ec926a43-fe3a-4acb-a351-74cc6a432aca', '2026-12-31T01:22:31Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (8, 'd2d0447d-b120-43d4-902d-e8e5fcf3b25e', '2026-12-31T01:22:31Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (9, '813c3a62-0dfe-4cf3-b047-272171566226', '2026-12-31T01:22:31Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, '28e3fc65-5f54-46be-b6d6-528bb49c0e3e', '2026-12-31T01:22:31Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, '0bdc3996-1566-40ef-87b7-4c8ef208cfaa', '2026-12-31T01:22:31Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (12, '5926c0a7-8d5b-4d93-a111-bd5d69809a53', '2026-12-31T01:22:31Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (13, '8a275736-ad44-4b77-8be8-441173bac2f7', '2026-12-31T01:22:31Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, '9cc65a03-7397-40e3-b1a6-d48e4218e9d3', '2026-12-31T01:22:31Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, 'b063eeb2-b0ca-4936-b33f-a2611fb9f415', '2026-12-31T01:22:31Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, 'bb7e864d-3480-4d4a-b458-66feef3d672a', '2026-12-31T01:22:31Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (17, '4d2fea45-223e-45a0-8a57-143e2a7050e6', '2026-12-31T01:22:31Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (18, '277eff69-fd45-40f7-bf1b-58b1763c3ace', '2026-12-31T01:22:31Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (19, '4a2c3e66-3723-4ab0-ad2b-82cfbe0ce25f', '2026-12-31T01:22:31Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (20, '5e8290b9-2633-468d-80e7-7b4760ddce1c', '2026-12-31T01:22:31Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (21, '64091500-97f4-4081-81ae-dd19ee3e69a5', '2026-12-31T01:22:31Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '51c2e7e7-6d27-4788-8d92-790255826241', '2026-12-31T01:22:31Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, '03479f3e-e13c-43e8-9903-1a20511e232e', '2026-12-31T01:22:31Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, '4aaa0d63-aad4-4a65-a6cb-576a8a2ee7de', '2026-12-31T01:22:31Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (25, 'aba0af77-0ae7-4a84-9a56-24d931c7c7c3', '2026-12-31T01:22:31Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (26, '3954468a-f006-4dd3-95b9-f6574207bc47', '2026-12-31T01:22:31Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (27, 'ea3ef70c-fa78-4b4c-82bc-42f60dcea862', '2026-12-31T01:22:31Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (28, 'e1075d21-88db-40f5-a330-7b98fb4778fe', '2026-12-31T01:22:32Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (29, 'fc6fef40-b1ef-4a1e-847e-d590675d0de7', '2026-12-31T01:22:32Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (30, '98cdae16-6f97-49c9-a846-42ba0e381696', '2026-12-31T01:22:32Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (31, 'd75f8a8f-462d-4176-885d-5473e24aece5', '2026-12-31T01:22:32Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (32, 'a66b09dc-a71d-41da-a56d-fe3a735cff8d', '2026-12-31T01:22:32Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (33, '1d5cefd9-6025-4240-ae42-97deaf2dd5c6', '2026-12-31T01:22:32Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (34, 'faa770da-5b40-4f6f-8840-a734ecb1a994', '2026-12-31T01:22:32Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (35, '2253e5d7-24e8-40c0-88e7-f2d28265fbc5', '2026-12-31T01:22:32Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (36, '3adc0a9b-4901-4bea-b720-a1d858f1861d', '2026-12-31T01:22:32Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (37, 'f0beba53-495f-4acd-9214-9ae4e8f3f0a2', '2026-12-31T01:22:32Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (38, '579c5699-294a-4a5d-9bec-f5a8e04a63e5', '2026-12-31T01:22:32Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (39, 'c21e24af-f90e-4ff3-b1e1-4f4e8c9a4482', '2026-12-31T01:22:32Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (40, 'e0e60962-021e-4536-8b18-9f460a700e8e', '2026-12-31T01:22:32Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (41, 'a892cb08-4672-417b-989a-0a62d9da59b7', '2026-12-31T01:22:32Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (42, '992f0b95-37db-4f93-a050-81537f21292a', '2026-12-31T01:22:32Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, 'd19de8c1-3701-4680-a200-e0ec7f80eed2', '2026-12-31T01:22:32Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (44, '7d0686c8-0952-4e66-8e89-5f394e6b3c95', '2026-12-31T01:22:32Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (45, '7d46ad23-73ce-4bde-907b-d01beae91c95', '2026-12-31T01:22:32Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (46, '906a6883-4e2e-4ca1-aa78-c61fcf602405', '2026-12-31T01:22:32Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (47, '6c9a3451-10f1-46bd-b19b-aac246a296da', '2026-12-31T01:22:32Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (48, '47551728-f350-43ac-9638-4bc23cc2de1d', '2026-12-31T01:22:32Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (49, 'aa035cb4-8d1a-4630-a651-017c670bb45d', '2026-12-31T01:22:32Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (50, 'eba22f4d-0211-4b16-8402-0a87d5e5b3df', '2026-12-31T01:22:32Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (51, 'd1986d24-d30e-46bd-845b-43b8fe9b265c', '2026-12-31T01:22:32Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (52, '7f30e97d-fe6d-48c5-aba7-f0c4408e7250', '2026-12-31T01:22:32Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (53, 'f7d82ba0-5ad8-4763-b2d5-ba7d7b60cbee', '2026-12-31T01:22:32Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (54, 'e8098ab1-f008-4695-ae16-9d10af7e8bd1', '2026-12-31T01:22:32Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (55, 'fd06bde5-4d0f-428d-9362-bce3bbd61ce6', '2026-12-31T01:22:32Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (56, '35cbe9b5-21d7-4911-aca9-c740ac7053f9', '2026-12-31T01:22:32Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (57, '32872a6c-f8ad-4955-beb6-3629162e2390', '2026-12-31T01:22:32Z', 'knowledge.added', 'K9', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (58, '58ae9084-6dfa-4f5e-ac03-506df2c8d443', '2026-12-31T01:22:33Z', 'project.shared', 'shop', NULL, 1, 'owner', NULL, NULL, '{"via": "git"}');
INSERT INTO events VALUES (59, '440e696d-8b50-4093-adb5-46f25e42ab00', '2026-12-31T01:22:33Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (60, 'f5ae5d10-898b-4a8e-af92-f02e94f6a68d', '2026-12-31T01:22:33Z', 'knowledge.forgotten', 'K9', NULL, 1, 'second', NULL, NULL, '{}');
INSERT INTO events VALUES (61, '5c613841-696c-42a4-8926-1b150aaf9916', '2026-12-31T01:22:33Z', 'knowledge.credited', 'K3', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (62, '5d763e46-aa51-40b1-b253-2522c95e8ed6', '2026-12-31T01:22:33Z', 'evidence.added', 'C1', 3, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"data": [], "doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "runners": ["unknown"], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('cc04c7ea1e19c5807c26597e22dcaf5d25c79c68ff127ff6d99ceedb32bda251', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"data": [], "doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "runners": ["unknown"], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO team_unsent VALUES (106, 1, 'credits', 3, NULL);
INSERT INTO team_unsent VALUES (107, 1, 'events', 61, NULL);
INSERT INTO team_unsent VALUES (108, 1, 'events', 62, 3);
INSERT INTO team_unsent VALUES (109, 1, 'goals', 3, 3);
INSERT INTO team_unsent VALUES (110, 1, 'evidence', 4, 3);
INSERT INTO team_blobs VALUES (1, 'b7f2a6359cd1a688fad2c3778a59954e');
INSERT INTO team_blobs VALUES (1, 'cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96');
INSERT INTO team_blobs VALUES (1, '1f7750a57ab2f8d3a94e489b50051760');
INSERT INTO team_held VALUES (1, 1, '09248f74e054877eeec7f562d405d3c6700a25f39618e6741a7197d8e4810cd0', NULL, NULL, 'bad', 'Line 1 of the batch fb8d88758c95e62546a9, from third, is not a JSON object of at most 32 MiB.', '', NULL, 0);
INSERT INTO team_conflicts VALUES (1, 'entries', 'c32d2de2-b866-4fce-baf7-7465a16b0d46');
INSERT INTO project_clones VALUES ('/example/second shop', 1, '1275763');
INSERT INTO entries VALUES (1, '944de78c-d578-4097-ba67-01f7ca24117d', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 2, '{"base": {"id": "113eec39830bf62b", "at": "2026-12-31T01:22:31Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "b42e519113e14fb1", "at": "2026-12-31T01:22:31Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["113eec39830bf62b"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (2, '815a2e98-eceb-42f2-8aa6-fc45ffd65a37', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO entries VALUES (3, '26b8cd2c-1cfe-4ad0-ae6e-5be5f37b43f5', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO entries VALUES (4, 'c15d6267-3676-45c4-80cb-7e5e643fe5c7', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', '["invoices/**"]', NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO entries VALUES (5, '90f188d2-8e9e-55fe-a2f9-96318573285d', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 2, '{"base": {"id": "adf265b552cdca8b", "at": "2026-12-31T01:22:31Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "0c0727784b274aeb", "at": "2026-12-31T01:22:31Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["adf265b552cdca8b"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (6, '2d80d5d4-1dca-49d3-972b-ae5526961daa', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO entries VALUES (7, '970df47b-f8b9-4234-a0c2-d1fbf1a50a4c', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1, NULL);
INSERT INTO entries VALUES (8, '6cc27a63-ba2e-4352-9906-7e36f5fd63ed', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1, NULL);
INSERT INTO entries VALUES (9, 'c32d2de2-b866-4fce-baf7-7465a16b0d46', 1, 'fact', 'forgotten', 'Releases are paused', '0722b5a80d1dc43dcd7c8a0a6083b23fef58442c903e263ea79ffba3d9a85f3f', '[]', NULL, 'releases are paused', NULL, 'It ended', NULL, NULL, NULL, NULL, 'Releases are paused', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:33Z', 3, '{"base": {"id": "8bcb8dbb96a227f0", "at": "2026-12-31T01:22:32Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "1c758426c2e040f3", "at": "2026-12-31T01:22:33Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It never was"}}, {"id": "4f94cfd23e6b470e", "at": "2026-12-31T01:22:33Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It ended"}}], "replaced": ["8bcb8dbb96a227f0"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO proposals VALUES (1, '9e3bcaf3-5132-480a-909f-908047874f96', 1, 'add', 'caller', 'undone', '3937cbadfbc973ef907ff707e093f208a0cfc700866183e95cef35c76a586d9d', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', '90f188d2-8e9e-55fe-a2f9-96318573285d', 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 4, '{"base": {"id": "3fa10f0714bf77e2", "at": "2026-12-31T01:22:31Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "4ca19991ac464e5b", "at": "2026-12-31T01:22:31Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["1984b0fc75d14996", "3fa10f0714bf77e2", "4d700b794658432f"], "overwritten": {"2c71172c47387231": 3, "5f53fc6d35d9698f": 2, "fb2a1f154ef18449": 4}}}}');
INSERT INTO proposals VALUES (2, '49831627-4cde-4976-8697-20ab907b44b3', 1, 'add', 'caller', 'rejected', 'a116f926ed8a32fee7f6dfe67d33fa8a96fd1cd8c343d1b4a5884245b1a610aa', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 2, '{"base": {"id": "aaf21813b7a69872", "at": "2026-12-31T01:22:31Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "2a337e1edf814809", "at": "2026-12-31T01:22:31Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["aaf21813b7a69872"], "overwritten": {"5f53fc6d35d9698f": 2}}}}');
INSERT INTO proposals VALUES (3, '055100f8-6c03-4d84-9415-f7702ae5dbc2', 1, 'add', 'caller', 'pending', 'aedbf70e8dd89f6b410117b9622e50013655b1f0dc88d8aa849738192331b9cc', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO goals VALUES (1, 'e24b6201-3e8f-4815-88a5-9d50ff2ac88e', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 50, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-31T01:22:32Z', NULL, '["815a2e98-eceb-42f2-8aa6-fc45ffd65a37"]', NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "e3b913ba0352a8209005c7313b4ca209", "uncommitted": false, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, 'demonstrated', '{"goal": "G1", "doubts": [], "test_changes": [{"criteria": ["C1"], "path": "tests/test_limit.py", "test": "test_limit", "change": "tests/test_limit.py: test_limit was changed.", "cleared": "accepted"}]}', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:32Z', 10, '{"base": {"id": "67c483fc79e9547a", "at": "2026-12-31T01:22:31Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "8f6d36285fcb45dd", "at": "2026-12-31T01:22:32Z", "revision": 9, "weight": 0, "source": "edit"}], "replaced": ["016364e5908e4439", "53bfdd46a1b24676", "545dfe1ce4f14b38", "67c483fc79e9547a", "7eeaf8c126894c93", "82a3bfe276ba4a87"], "overwritten": {"651b4310e7d99053": 6, "74d52acbf8f98dac": 3, "c4dac042779cfd67": 4, "dd4468c79e20deb6": 9, "fa122e9ea32dc2cf": 8}}, "regressed": {"latest": [{"id": "6007832a8c6346ad", "at": "2026-12-31T01:22:32Z", "revision": 10, "weight": 0, "source": "edit"}], "replaced": ["67c483fc79e9547a"], "overwritten": {"30ebd33ec2d7954e": 10}}, "objective": {"latest": [{"id": "a681e0381a754872", "at": "2026-12-31T01:22:31Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["67c483fc79e9547a"], "overwritten": {"874caae6d311c319": 2}}, "used": {"latest": [{"id": "12667a0beb374dec", "at": "2026-12-31T01:22:32Z", "revision": 7, "weight": 0, "source": "edit"}], "replaced": ["67c483fc79e9547a"], "overwritten": {"7b5e71968fb6aedb": 7}}}}');
INSERT INTO goals VALUES (2, '41746567-20cc-487b-a865-e2a4c9330ef8', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 52, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 2, '{"base": {"id": "e4142b8fa38ee34d", "at": "2026-12-31T01:22:32Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "06a87a2f576d48c5", "at": "2026-12-31T01:22:32Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["e4142b8fa38ee34d"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO goals VALUES (3, '34a067e1-e62d-4cca-8b24-8014abc0f08b', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-31T01:22:32Z', NULL, NULL, '2026-12-31T01:22:33Z', 62, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "c107ba211b93a4b90d61774eda312bf3", "uncommitted": true, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 2, '{"base": {"id": "a295e2b59bdcaacd", "at": "2026-12-31T01:22:32Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "b921add1fbb24de3", "at": "2026-12-31T01:22:32Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["a295e2b59bdcaacd"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO team_shares VALUES (1, 'git', '/example/shop.git', 'ba213b455d7c47539844e4e5b8564989', 0, 'f11963556852ab4c5f3c47af04ceee0a9d443721', 0, '{"owner": "2026-12-31T01:22:33Z", "second": "2026-12-31T01:22:33Z", "third": "2026-01-01T09:00:00Z"}', 13, '2026-12-31T01:22:33Z', '2026-12-31T01:22:33Z', NULL);
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, 'db5af058-284c-4aaf-9023-63f5cd1c5cf8', 2, 'day:2026-12-31', 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1);
INSERT INTO credits VALUES (2, '3bc0972d-6a2a-4c25-8540-2d14432b952a', 2, 'goal:e24b6201-3e8f-4815-88a5-9d50ff2ac88e', 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1);
INSERT INTO credits VALUES (3, '978a0564-6d9e-4cef-aab2-f1697e36bdf7', 3, 'day:2026-12-31', 'owner', NULL, '2026-12-31T01:22:33Z', '2026-12-31T01:22:33Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 50, 'main', 1798680151850605796);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 52, 'main', 1798680152868060924);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 62, 'main', 1798680152887072831);
INSERT INTO requirements VALUES (1, 'e96d6356-6c38-4dc5-9994-db7ff035a9f6', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO requirements VALUES (2, 'c04edbff-6c7b-4680-861e-f86cf5144281', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO requirements VALUES (3, '116bde6f-1d8b-43d8-a689-37b6df98eac9', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'cc04c7ea1e19c5807c26597e22dcaf5d25c79c68ff127ff6d99ceedb32bda251', '["bca0d9c620b6ab763191a169d29b1739"]', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:32Z', 4, '{"base": {"id": "92b5b4a5efb232fe", "at": "2026-12-31T01:22:31Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "aa97f1f1a5784f6e", "at": "2026-12-31T01:22:32Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["92b5b4a5efb232fe"], "overwritten": {}}, "baseline": {"latest": [{"id": "0230660c96a44046", "at": "2026-12-31T01:22:32Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["92b5b4a5efb232fe", "aa97f1f1a5784f6e"], "overwritten": {"81c2537549437397": 4, "e6fa0de921ea13dc": 2}}, "accepted": {"latest": [{"id": "f89dd6a81c174631", "at": "2026-12-31T01:22:32Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["92b5b4a5efb232fe"], "overwritten": {"1ee4e4267819a777": 3}}}}');
INSERT INTO requirements VALUES (4, '63f62c67-cdab-4bfc-bc54-588114eee590', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 33, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:32Z', 4, '{"base": {"id": "b447982445eaa0ff", "at": "2026-12-31T01:22:31Z", "revision": 1}, "fields": {"text": {"latest": [{"id": "4cfea52026f94ce8", "at": "2026-12-31T01:22:32Z", "revision": 3, "weight": 2, "source": "edit"}], "replaced": ["8c8a34dd38e64072", "b447982445eaa0ff"], "overwritten": {"6dca4438101699ef": 3}}, "optional verify command expect cwd timeout watch guard project removed results rehearse": {"latest": [{"id": "8c8a34dd38e64072", "at": "2026-12-31T01:22:32Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["b447982445eaa0ff"], "overwritten": {}}, "changed_event": {"latest": [{"id": "3d8563e4fb5a42f4", "at": "2026-12-31T01:22:32Z", "revision": 4, "weight": 2, "source": "edit"}], "replaced": ["8c8a34dd38e64072", "b447982445eaa0ff"], "overwritten": {"0d3d20e2100a8382": 4}}, "amendments": {"latest": [{"id": "4cfea52026f94ce8", "at": "2026-12-31T01:22:32Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["b447982445eaa0ff"], "overwritten": {"6bd723a435cfd3c1": 3}}}}');
INSERT INTO requirements VALUES (5, '3baa4af7-8d9e-4dfc-889c-dd18771ea5d1', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 2, '{"base": {"id": "2ae4421e85558690", "at": "2026-12-31T01:22:31Z", "revision": 1}, "fields": {"removed": {"latest": [{"id": "0eafc4b65904445d", "at": "2026-12-31T01:22:31Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["2ae4421e85558690"], "overwritten": {"7689209b68f38845": 2}}}}');
INSERT INTO requirements VALUES (6, '2688d6c1-3a2d-4bd8-aedd-316fded7005a', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1, NULL);
INSERT INTO requirements VALUES (7, 'ff41031d-837f-4690-8eeb-df17b74ead4f', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 2, '{"base": {"id": "6f896523b8a51ecd", "at": "2026-12-31T01:22:32Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "05070e7181fd41cf", "at": "2026-12-31T01:22:32Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["6f896523b8a51ecd"], "overwritten": {}}, "baseline": {"latest": [{"id": "05070e7181fd41cf", "at": "2026-12-31T01:22:32Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["6f896523b8a51ecd"], "overwritten": {"e6fa0de921ea13dc": 2}}}}');
INSERT INTO questions VALUES (1, '85e17109-5afe-4280-9651-29925cca33cd', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO questions VALUES (2, '583493e3-e7e5-4e48-960e-f2c031afba79', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO questions VALUES (3, '431dd995-1905-4e11-b949-b973a012354f', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 2, '{"base": {"id": "5c62190fdfeeb6eb", "at": "2026-12-31T01:22:31Z", "revision": 1}, "fields": {"answer": {"latest": [{"id": "0b97fefcede54bbe", "at": "2026-12-31T01:22:31Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["5c62190fdfeeb6eb"], "overwritten": {"526c218c1d21b177": 2}}}}');
INSERT INTO questions VALUES (4, '7f08d240-6318-44c7-bd7e-8ecbe677a090', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1, NULL);
INSERT INTO questions VALUES (5, '28593259-caa3-4b7e-8bea-2aacaf5742ac', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1, NULL);
INSERT INTO questions VALUES (6, '8cba94e6-09f7-43c7-a0b2-b5196c8f06ba', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1, NULL);
INSERT INTO questions VALUES (7, 'd58f705b-8173-445a-9e7f-0d2b22527a3e', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1, NULL);
INSERT INTO acknowledgements VALUES (1, '2ffaf941-68a9-493c-b829-87208cc7a284', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1, NULL);
INSERT INTO acknowledgements VALUES (2, 'fe14e1dd-5043-4fe1-9a1a-8759dc63be69', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1, NULL);
INSERT INTO waivers VALUES (1, 'e7551fae-c631-4447-b191-3a260175842d', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:31Z', 1);
INSERT INTO waivers VALUES (2, 'e8d8ddc6-77d1-43c1-8978-6dc9d5cb1d4f', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1);
INSERT INTO waivers VALUES (3, '132cb16a-b864-4e36-9a4a-b125a146cdf2', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1);
INSERT INTO work VALUES (1, 'b68db461-0ccd-4120-8db7-d3d768bfa061', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 42, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:31Z', '2026-12-31T01:22:32Z', 5, '{"base": {"id": "94f5ad60d01fc94f", "at": "2026-12-31T01:22:31Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "d3a24aa1abc643ad", "at": "2026-12-31T01:22:32Z", "revision": 5, "weight": 0, "source": "edit"}], "replaced": ["16183dbb49814820", "71409b9a0bed454e", "94f5ad60d01fc94f", "bfa937f0a76649a8"], "overwritten": {"39805baf4f5cb0b6": 5, "85edbe9848cbdd1a": 4, "917668d6ed43a9c0": 2, "c79b16159075fb3a": 3}}, "result": {"latest": [{"id": "16183dbb49814820", "at": "2026-12-31T01:22:32Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["94f5ad60d01fc94f"], "overwritten": {"7b83b63d38944d79": 4}}}}');
INSERT INTO work VALUES (2, 'dc107d31-e294-4dba-8e40-f6123645f03e', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 43, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 3, '{"base": {"id": "d2d1b755fa4dcd12", "at": "2026-12-31T01:22:32Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "2afde0fa26c24a99", "at": "2026-12-31T01:22:32Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["9d6881a974464ba8", "d2d1b755fa4dcd12"], "overwritten": {"59bd9adcc4a26964": 3, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "9d6881a974464ba8", "at": "2026-12-31T01:22:32Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["d2d1b755fa4dcd12"], "overwritten": {"7b83b63d38944d79": 2}}}}');
INSERT INTO work VALUES (3, '4b28688b-9ee7-43f6-b09b-5d68d598c8ec', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 2, '{"base": {"id": "0523e60b81f3ce04", "at": "2026-12-31T01:22:32Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "af4e2a8c8bf246d9", "at": "2026-12-31T01:22:32Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["0523e60b81f3ce04"], "overwritten": {"917668d6ed43a9c0": 2}}}}');
INSERT INTO work VALUES (4, '69cebaa2-2435-43d9-a21d-eb9d130c3bfc', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1, NULL);
INSERT INTO failures VALUES (1, '70daa220-e431-45f2-89ce-0704da6a1517', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 2, '{"base": {"id": "85b9eb651aaca3c3", "at": "2026-12-31T01:22:32Z", "revision": 1}, "fields": {"resolved": {"latest": [{"id": "b034095032e144d7", "at": "2026-12-31T01:22:32Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["85b9eb651aaca3c3"], "overwritten": {"5f9b2f301ad1c1ba": 2}}}}');
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, '6738dff3-57cb-4433-91a5-a86a6bbc1d09', 3, 37, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.02, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, '[]', 0, NULL, NULL, NULL, '{"tests_digest": "e3b0c44298fc1c149afbf4c8996fb924", "failed": [], "unbuilt": []}', NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1);
INSERT INTO evidence VALUES (2, '21fdd543-fb64-43c6-80c9-d984d7c61778', 3, 46, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.02, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, '["6738dff3-57cb-4433-91a5-a86a6bbc1d09", "b68db461-0ccd-4120-8db7-d3d768bfa061", "dc107d31-e294-4dba-8e40-f6123645f03e"]', 0, NULL, NULL, '{"work": {"before_commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "changed_files": ["limit.txt", "tests/test_limit.py"], "changed_count": 2, "product_changed": false, "suspects": []}, "old_code": {"before": "failed", "reason": null, "fixed_tests": [], "unbuilt_tests": [], "assert_nothing": false}, "locked_tests": {"all_pass": true, "reason": null, "cleared": ["bca0d9c620b6ab763191a169d29b1739"], "failing": [], "vanished": [], "skipped": [], "emptied": []}, "other_checkout": null, "basis": "1a2be745a3d29c1a", "judged": ["bca0d9c620b6ab763191a169d29b1739"]}', NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1);
INSERT INTO evidence VALUES (3, '625219ef-c74d-4481-a20b-4e19a5413354', 4, 47, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["1d5cefd9-6025-4240-ae42-97deaf2dd5c6", "b68db461-0ccd-4120-8db7-d3d768bfa061", "dc107d31-e294-4dba-8e40-f6123645f03e"]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1);
INSERT INTO evidence VALUES (4, '1d0ed89d-cf52-4ab3-9a79-921e3fb0890d', 7, 62, 'reported', 'verified', 'test', '1 passed', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-31T01:22:33Z', '2026-12-31T01:22:33Z', 1);
INSERT INTO solutions VALUES (1, '483d7ef1-478a-4c49-9bfc-8db4cbf8f5d2', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-31T01:22:32Z', '2026-12-31T01:22:32Z', 1);
INSERT INTO search_documents VALUES (2, 'entry', 2, 1, '77d62f945528c55aacc542363b8eaa7a', 3, NULL);
INSERT INTO search_documents VALUES (3, 'entry', 3, 1, 'f6aa85d2085807e352bce7f2bf24930e', 4, NULL);
INSERT INTO search_documents VALUES (4, 'entry', 4, 1, '76924238cbfdaf57eb23013f2dbaa61f', 5, NULL);
INSERT INTO search_documents VALUES (6, 'goal', 1, 1, '2aba0e9f21c315d19328275c58bdeef1', 19, NULL);
INSERT INTO search_documents VALUES (7, 'work', 1, 1, '22cf76e97f1db5f40baccd5ca802d83e', 22, NULL);
INSERT INTO search_documents VALUES (8, 'entry', 6, 1, '817afc8ebc07872bdab46668fc155152', 15, NULL);
INSERT INTO search_documents VALUES (9, 'work', 2, 1, 'b2aad5e8d74e6788a653ab15ffa05571', 23, NULL);
INSERT INTO search_documents VALUES (10, 'work', 3, 1, '5596f5f476ddca0d7c89da65d9a1362f', 17, NULL);
INSERT INTO search_documents VALUES (11, 'entry', 7, 1, 'a439ec84f31a699cdd25195ab7fcca36', 18, NULL);
INSERT INTO search_documents VALUES (12, 'failure', 1, 1, 'f57aac45359f7a17c790ae85d243eb35', 21, NULL);
INSERT INTO search_documents VALUES (13, 'entry', 8, 1, 'fe85dbd1c0cccedcdb8fd60c826210e4', 24, NULL);
INSERT INTO search_documents VALUES (14, 'goal', 2, 1, 'b55246ce3ff8ffbaf2a7c8455ac46d14', 25, NULL);
INSERT INTO search_documents VALUES (15, 'goal', 3, 1, '521819d110837a6ad3c88f404c2aeac6', 26, NULL);
INSERT INTO search_documents VALUES (16, 'work', 4, 1, '8eb0b449be661cb5499f7d66a81bfd87', 27, NULL);
INSERT INTO search_state VALUES (29, 14);
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (2, '', '', 'billing uses postgres 缓存 缓 存 café', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (3, '', 'cards', 'never log card numbers', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (4, 'invoices', 'billing', 'invoices follow k2 and nowhere', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (6, 'rate limit the public api', '', 'no client can starve another the public api billing the limit is 100 the readme gives the limit', 'g1 g2');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (7, 'token bucket', '', 'added the bucket', 'w1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (8, '', '', 'exception to principle k3 for g1 rate limit the public api no cards are involved', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (9, 'document it', '', 'in the readme added the bucket', 'w1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (10, 'benchmark it', '', '', 'w1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (11, '', '', 'amended c2 of g1 rate limit the public api clearer', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (12, '', '', 'redis times out under load raised the pool size', 'f1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (13, '', '', 'accepted a change to the check of c1 of g1 rate limit the public api bursts are gone', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (14, 'cache prices', '', '', 'g1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (15, 'keep the limit', '', 'one client cannot starve the others the public api the limit is 100', 'g1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (16, 'token bucket', '', '', 'w1');
INSERT INTO search_shelves VALUES (2, 1, 0, '2026-12-31T01:22:31Z');
INSERT INTO search_shelves VALUES (3, 1, 5, '2026-12-31T01:22:31Z');
INSERT INTO search_shelves VALUES (4, 1, 0, '2026-12-31T01:22:31Z');
INSERT INTO search_ties VALUES ('path:README.md', 1, 0, 2, './README.md');
INSERT INTO search_ties VALUES ('path:invoices', 1, 0, 4, 'invoices/**');
INSERT INTO search_statements VALUES ('about:billing:use', 1, 2);
INSERT INTO search_statements VALUES ('has:billing', 1, 2);
INSERT INTO search_statements VALUES ('has:postgre', 1, 2);
INSERT INTO alembic_version VALUES ('0013');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('projects', 2);
INSERT INTO sqlite_sequence VALUES ('team_unsent', 110);
INSERT INTO sqlite_sequence VALUES ('events', 62);
INSERT INTO sqlite_sequence VALUES ('entries', 9);
INSERT INTO sqlite_sequence VALUES ('search_documents', 17);
INSERT INTO sqlite_sequence VALUES ('proposals', 3);
INSERT INTO sqlite_sequence VALUES ('goals', 3);
INSERT INTO sqlite_sequence VALUES ('work', 4);
INSERT INTO sqlite_sequence VALUES ('failures', 1);
INSERT INTO sqlite_sequence VALUES ('team_held', 1);
CREATE INDEX ix_projects_inode ON projects (inode);
CREATE INDEX ix_events_goal_id ON events (goal_id);
CREATE INDEX ix_events_project_id ON events (project_id);
CREATE INDEX ix_events_conversation ON events (conversation);
CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE INDEX ix_team_unsent_project_id ON team_unsent (project_id);
CREATE INDEX ix_team_unsent_kind_row_id ON team_unsent (kind, row_id);
CREATE INDEX ix_team_unsent_goal_id ON team_unsent (goal_id);
CREATE INDEX ix_team_held_uuid ON team_held (uuid);
CREATE INDEX ix_entries_project_id ON entries (project_id);
CREATE INDEX ix_entries_title_key ON entries (title_key);
CREATE INDEX ix_entries_digest ON entries (digest);
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
CREATE INDEX ix_entries_superseded_by_id ON entries (superseded_by_id);
CREATE INDEX ix_proposals_key ON proposals ("key");
CREATE INDEX ix_proposals_status ON proposals (status);
CREATE INDEX ix_goals_status_active_seq ON goals (status, active_seq);
CREATE INDEX ix_links_target ON links (target);
CREATE INDEX ix_goal_projects_project_id ON goal_projects (project_id);
CREATE INDEX ix_goal_worktrees_worktree_seq ON goal_worktrees (worktree, seq);
CREATE INDEX ix_waivers_goal_id ON waivers (goal_id);
CREATE INDEX ix_waivers_decision_id ON waivers (decision_id);
CREATE INDEX ix_work_status_project_id ON work (status, project_id);
CREATE INDEX ix_work_goal_id ON work (goal_id);
CREATE INDEX ix_failures_project_id ON failures (project_id);
CREATE INDEX ix_failures_goal_id ON failures (goal_id);
CREATE INDEX ix_evidence_requirement_id ON evidence (requirement_id);
CREATE INDEX ix_solutions_failure_id ON solutions (failure_id);
CREATE TRIGGER team_insert_entries AFTER INSERT ON entries BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'entries', r.rowid, NULL FROM team_shares s CROSS JOIN entries r WHERE NOT s.receiving AND s.project_id = r.project_id AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_proposals AFTER INSERT ON proposals BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'proposals', r.rowid, NULL FROM team_shares s CROSS JOIN proposals r WHERE NOT s.receiving AND s.project_id = r.project_id AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_goals AFTER INSERT ON goals BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'goals', r.rowid, r.id FROM team_shares s CROSS JOIN goals r WHERE NOT s.receiving AND s.project_id = r.project_id AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_credits AFTER INSERT ON credits BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'credits', r.rowid, NULL FROM team_shares s CROSS JOIN credits r WHERE NOT s.receiving AND s.project_id = (SELECT project_id FROM entries WHERE id = r.entry_id) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_requirements AFTER INSERT ON requirements BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'requirements', r.rowid, r.goal_id FROM team_shares s CROSS JOIN requirements r WHERE NOT s.receiving AND s.project_id = (SELECT project_id FROM goals WHERE id = r.goal_id) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_questions AFTER INSERT ON questions BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'questions', r.rowid, r.goal_id FROM team_shares s CROSS JOIN questions r WHERE NOT s.receiving AND s.project_id = (SELECT project_id FROM goals WHERE id = r.goal_id) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_acknowledgements AFTER INSERT ON acknowledgements BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'acknowledgements', r.rowid, r.goal_id FROM team_shares s CROSS JOIN acknowledgements r WHERE NOT s.receiving AND s.project_id = (SELECT project_id FROM goals WHERE id = r.goal_id) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_waivers AFTER INSERT ON waivers BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'waivers', r.rowid, r.goal_id FROM team_shares s CROSS JOIN waivers r WHERE NOT s.receiving AND s.project_id = (SELECT project_id FROM goals WHERE id = r.goal_id) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_evidence AFTER INSERT ON evidence BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'evidence', r.rowid, (SELECT goal_id FROM requirements WHERE id = r.requirement_id) FROM team_shares s CROSS JOIN evidence r WHERE NOT s.receiving AND s.project_id = (SELECT project_id FROM goals WHERE id = (SELECT goal_id FROM requirements WHERE id = r.requirement_id)) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_work AFTER INSERT ON work BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'work', r.rowid, r.goal_id FROM team_shares s CROSS JOIN work r WHERE NOT s.receiving AND s.project_id = iif(r.goal_id IS NULL, r.project_id, (SELECT project_id FROM goals WHERE id = r.goal_id)) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_failures AFTER INSERT ON failures BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'failures', r.rowid, r.goal_id FROM team_shares s CROSS JOIN failures r WHERE NOT s.receiving AND s.project_id = iif(r.goal_id IS NULL, r.project_id, (SELECT project_id FROM goals WHERE id = r.goal_id)) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_events AFTER INSERT ON events BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'events', r.rowid, r.goal_id FROM team_shares s CROSS JOIN events r WHERE NOT s.receiving AND s.project_id = iif(r.goal_id IS NULL, r.project_id, (SELECT project_id FROM goals WHERE id = r.goal_id)) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_solutions AFTER INSERT ON solutions BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'solutions', r.rowid, (SELECT goal_id FROM failures f WHERE f.id = r.failure_id) FROM team_shares s CROSS JOIN solutions r WHERE NOT s.receiving AND s.project_id = (SELECT iif(f.goal_id IS NULL, f.project_id, (SELECT project_id FROM goals WHERE id = f.goal_id)) FROM failures f WHERE f.id = r.failure_id) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_update_entries AFTER UPDATE ON entries WHEN NEW.revision != OLD.revision OR NEW.edits IS NOT OLD.edits BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'entries', r.rowid, NULL FROM team_shares s CROSS JOIN entries r WHERE NOT s.receiving AND s.project_id = r.project_id AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_update_proposals AFTER UPDATE ON proposals WHEN NEW.revision != OLD.revision OR NEW.edits IS NOT OLD.edits BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'proposals', r.rowid, NULL FROM team_shares s CROSS JOIN proposals r WHERE NOT s.receiving AND s.project_id = r.project_id AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_update_requirements AFTER UPDATE ON requirements WHEN NEW.revision != OLD.revision OR NEW.edits IS NOT OLD.edits BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'requirements', r.rowid, r.goal_id FROM team_shares s CROSS JOIN requirements r WHERE NOT s.receiving AND s.project_id = (SELECT project_id FROM goals WHERE id = r.goal_id) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_update_questions AFTER UPDATE ON questions WHEN NEW.revision != OLD.revision OR NEW.edits IS NOT OLD.edits BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'questions', r.rowid, r.goal_id FROM team_shares s CROSS JOIN questions r WHERE NOT s.receiving AND s.project_id = (SELECT project_id FROM goals WHERE id = r.goal_id) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_update_acknowledgements AFTER UPDATE ON acknowledgements WHEN NEW.revision != OLD.revision OR NEW.edits IS NOT OLD.edits BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'acknowledgements', r.rowid, r.goal_id FROM team_shares s CROSS JOIN acknowledgements r WHERE NOT s.receiving AND s.project_id = (SELECT project_id FROM goals WHERE id = r.goal_id) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_update_work AFTER UPDATE ON work WHEN NEW.revision != OLD.revision OR NEW.edits IS NOT OLD.edits BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'work', r.rowid, r.goal_id FROM team_shares s CROSS JOIN work r WHERE NOT s.receiving AND s.project_id = iif(r.goal_id IS NULL, r.project_id, (SELECT project_id FROM goals WHERE id = r.goal_id)) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_update_failures AFTER UPDATE ON failures WHEN NEW.revision != OLD.revision OR NEW.edits IS NOT OLD.edits BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'failures', r.rowid, r.goal_id FROM team_shares s CROSS JOIN failures r WHERE NOT s.receiving AND s.project_id = iif(r.goal_id IS NULL, r.project_id, (SELECT project_id FROM goals WHERE id = r.goal_id)) AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_update_goals AFTER UPDATE ON goals WHEN NEW.revision != OLD.revision OR NEW.edits IS NOT OLD.edits OR NEW.active_at != OLD.active_at BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'goals', r.rowid, r.id FROM team_shares s CROSS JOIN goals r WHERE NOT s.receiving AND s.project_id = r.project_id AND r.rowid = NEW.rowid; END;
CREATE TRIGGER team_insert_work_serves AFTER INSERT ON work_serves BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'work', r.rowid, r.goal_id FROM team_shares s CROSS JOIN work r WHERE NOT s.receiving AND s.project_id = iif(r.goal_id IS NULL, r.project_id, (SELECT project_id FROM goals WHERE id = r.goal_id)) AND r.rowid = NEW.work_id; END;
CREATE TRIGGER team_insert_work_dependencies AFTER INSERT ON work_dependencies BEGIN INSERT INTO team_unsent (project_id, kind, row_id, goal_id) SELECT s.project_id, 'work', r.rowid, r.goal_id FROM team_shares s CROSS JOIN work r WHERE NOT s.receiving AND s.project_id = iif(r.goal_id IS NULL, r.project_id, (SELECT project_id FROM goals WHERE id = r.goal_id)) AND r.rowid = NEW.work_id; END;
CREATE INDEX search_documents_seq ON search_documents (seq);
CREATE INDEX search_documents_project ON search_documents (project_id, kind);
CREATE INDEX search_documents_expiry ON search_documents (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX search_shelves_newest ON search_shelves (scope, shelf, created_at);
CREATE INDEX search_ties_entry ON search_ties (entry_id);
CREATE INDEX search_statements_entry ON search_statements (entry_id);
CREATE INDEX search_overtaken_newer ON search_overtaken (newer_id);
CREATE INDEX search_aliases_record ON search_aliases (kind, ref_id);
COMMIT;
