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
INSERT INTO projects VALUES (1, 'a30ef146-d712-4568-b408-aed50b3d1cee', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '762970', 0, 'owner', NULL, '2026-12-30T00:19:26Z', '2026-12-30T00:19:26Z', 1, NULL);
INSERT INTO projects VALUES (2, '84d7fa96-bab2-4715-aad1-c122142eadb1', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1, NULL);
INSERT INTO events VALUES (1, 'ec413a4d-fbcd-4221-8aed-248e4bfaefb8', '2026-12-30T00:19:26Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, '71ae43e2-6258-4b87-b392-9a769dec9a27', '2026-12-30T00:19:26Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, '80d44153-2df8-4173-8c6e-b36b433f84ef', '2026-12-30T00:19:26Z', 'project.joined', 'shop', NULL, 1, 'owner', NULL, NULL, '{"folder": "/example/second shop"}');
INSERT INTO events VALUES (4, '0def7963-4327-4b05-9961-28c1b7a4461a', '2026-12-30T00:19:26Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (5, 'd494d001-8954-4c5a-81e1-b4b60977acaf', '2026-12-30T00:19:26Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (6, 'bb8e8407-1e7c-4b5a-a1b9-a5f63842e09c', '2026-12-30T00:19:26Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (7, 'a317f323-fe3a-419f-9c87-2bf076bdd3ed', '2026-12-30T00:19:26Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (8, 'ceb29c61-16c1-48ea-9da4-22ab9023497a', '2026-12-30T00:19:27Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (9, '050566e4-ed92-4067-87b0-d787c278de71', '2026-12-30T00:19:27Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, '7583c8df-4bf0-43a1-a726-98a2eb657ab0', '2026-12-30T00:19:27Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, '0e4202d8-14f4-476e-a405-53ee0f8a76bc', '2026-12-30T00:19:27Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (12, '348c4832-5b87-41b4-ac5a-bd2f0fd9a3a0', '2026-12-30T00:19:27Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (13, '0c07c20e-5b8d-41ad-af6c-354edf7f4789', '2026-12-30T00:19:27Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, '1e7cba6d-0a25-4c92-a3fe-fcd66f05ccbe', '2026-12-30T00:19:27Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, 'd3180c85-94bd-4769-9e75-cbe0caf3885a', '2026-12-30T00:19:27Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, 'f8e40e01-b6cd-427c-9e68-14e78305ec06', '2026-12-30T00:19:27Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (17, '8b05bc5d-4214-4f5f-8e2d-eb1b3bd0a08f', '2026-12-30T00:19:27Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (18, 'bd9d98d4-1a51-4fa2-9e11-b98adb157722', '2026-12-30T00:19:27Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (19, 'fe7fa77a-f417-47a0-8111-86777bab4258', '2026-12-30T00:19:27Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (20, '45278a57-5849-4222-8791-29a573bac91f', '2026-12-30T00:19:27Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (21, '99fcbc99-809a-4ecb-a8b5-e224bcec19e7', '2026-12-30T00:19:27Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '3eee78a3-ecce-4c87-acce-5337e0802e7a', '2026-12-30T00:19:27Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, '69963760-37b0-44e3-ab3d-5ed9fe558db4', '2026-12-30T00:19:27Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, 'c9205139-f56c-4742-acf2-3ea49164bec4', '2026-12-30T00:19:27Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (25, '155e03e5-d79f-4e4b-9dc7-c71667e01326', '2026-12-30T00:19:27Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (26, '39242d28-11e9-46e7-9086-b931c05cd838', '2026-12-30T00:19:27Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (27, '32ffcde5-c2f0-4e09-9756-ba370b28039d', '2026-12-30T00:19:27Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (28, '2516c180-0b18-4afd-901e-f9f766cbfbfd', '2026-12-30T00:19:27Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (29, '0d02349a-2417-423d-adcc-2f8a3e1450e9', '2026-12-30T00:19:27Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (30, '97333c6d-d8a2-49d4-a0a5-a8615a4fade2', '2026-12-30T00:19:27Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (31, '9eb7e2eb-dc7d-4708-b15b-e680b9e7f1ea', '2026-12-30T00:19:27Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (32, '3979c761-c803-4f6a-8d38-08edc3e5bdd6', '2026-12-30T00:19:27Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (33, 'a97f2335-4d19-45d1-8a57-550aeb6c498f', '2026-12-30T00:19:27Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (34, 'bf81f426-70ce-48a5-8258-9ac4ee912ad5', '2026-12-30T00:19:27Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (35, 'c133a6f4-6eeb-4f7c-86c0-6fa5ccb557ee', '2026-12-30T00:19:27Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (36, '3f4ba95f-cb0c-4ccc-b37d-04eaf3f1615b', '2026-12-30T00:19:27Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (37, 'c48673ca-d0a2-46bb-b6e2-073c6edf48b0', '2026-12-30T00:19:27Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (38, '82ab8093-edbb-4584-9ad0-81590b19a681', '2026-12-30T00:19:27Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (39, '6b1a16c4-90a3-441e-b824-2aeddd984592', '2026-12-30T00:19:27Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (40, 'edc124f1-b1a7-4807-bc31-3c8b75e4f89b', '2026-12-30T00:19:27Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (41, '569c2891-9917-4fa2-919d-514de4827e67', '2026-12-30T00:19:28Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (42, '8a151f0e-f1b9-48c1-9dbe-7d56808194a2', '2026-12-30T00:19:28Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, '9402b168-996e-4e49-8d3f-062f8ebd8181', '2026-12-30T00:19:28Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (44, '2f8c0889-aadd-43a4-8354-c5fdbd3d87db', '2026-12-30T00:19:28Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (45, 'cf825b2d-36af-400e-b994-3cc9bcf274c1', '2026-12-30T00:19:28Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (46, 'b296c15c-b46f-46c9-9a9f-792d7763f286', '2026-12-30T00:19:28Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (47, '2cc4bb23-dade-4f69-b60e-bdbc4499952d', '2026-12-30T00:19:28Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (48, '1aeb1512-2207-4ce2-ae95-cbe6fefd394a', '2026-12-30T00:19:28Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (49, 'b400f8e7-7c49-4950-a10f-9d73de4a0ee0', '2026-12-30T00:19:28Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (50, 'c4f1d991-194d-4196-a71f-3af84ce50b56', '2026-12-30T00:19:28Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (51, '0c28e19b-e66f-4648-b20d-72bc1a113a0f', '2026-12-30T00:19:28Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (52, '9f779c66-6fc5-4602-9abe-99df6fa392ad', '2026-12-30T00:19:28Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (53, 'f2d25335-f53e-4ad0-b3d2-410da629ae6c', '2026-12-30T00:19:28Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (54, '039262ac-28be-42b1-9a87-69732ae20d62', '2026-12-30T00:19:28Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (55, '608265ea-dc34-4aea-83f8-89aa2046e633', '2026-12-30T00:19:28Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (56, 'badb3a5c-5c68-4425-83f7-9ad3d02a2e9c', '2026-12-30T00:19:28Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (57, '1b7b95c6-fbed-4ee6-a29e-ae00a48a0113', '2026-12-30T00:19:28Z', 'evidence.added', 'C1', 3, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (58, '43f44a60-26fa-4b7d-a631-6256f82c5645', '2026-12-30T00:19:28Z', 'knowledge.added', 'K9', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (59, '87087dc2-09a9-4b5b-94fb-7a45a56a4d3b', '2026-12-30T00:19:28Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (118, '657ee430-ede7-4fdf-b3f3-0ed22561faa5', '2026-12-30T00:19:28Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (119, '96052dcc-ba6d-40cd-a895-2c24f85d0a96', '2026-12-30T00:19:29Z', 'ledger.imported', 'central-brain', NULL, NULL, 'owner', NULL, NULL, '{"added": 1, "updated": 1}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"data": [], "doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "runners": ["unknown"], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('cc04c7ea1e19c5807c26597e22dcaf5d25c79c68ff127ff6d99ceedb32bda251', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"data": [], "doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "runners": ["unknown"], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO project_clones VALUES ('/example/second shop', 1, '763039');
INSERT INTO entries VALUES (1, '009322c4-00b1-4523-bedf-54cd13689432', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:26Z', '2026-12-30T00:19:26Z', 2, '{"base": {"id": "c9d5604438626def", "at": "2026-12-30T00:19:26Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "b13dd5094ad54b59", "at": "2026-12-30T00:19:26Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["c9d5604438626def"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (2, '1aa95a44-12e1-4399-9eb8-dc83dcfc5002', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:26Z', '2026-12-30T00:19:26Z', 1, NULL);
INSERT INTO entries VALUES (3, '566eb656-9291-4497-b1aa-6940a457ea60', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:26Z', '2026-12-30T00:19:26Z', 1, NULL);
INSERT INTO entries VALUES (4, '0a0b4989-1346-4b4b-8467-32e9349c2ea5', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', '["invoices/**"]', NULL, 'owner', NULL, '2026-12-30T00:19:26Z', '2026-12-30T00:19:26Z', 1, NULL);
INSERT INTO entries VALUES (5, 'a73f06f7-c6d1-407c-8f62-7ad040121041', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 2, '{"base": {"id": "c1aef358e32c33e6", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "6e9e9a1b7c7944e9", "at": "2026-12-30T00:19:27Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["c1aef358e32c33e6"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (6, '1860097a-6a70-474b-a8fe-f276bd0bf849', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1, NULL);
INSERT INTO entries VALUES (7, '87948b77-d670-4737-81d7-8320723b05ac', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1, NULL);
INSERT INTO entries VALUES (8, 'a782a54e-f289-44b5-9177-f4991bf2d141', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1, NULL);
INSERT INTO entries VALUES (9, '9c8b19c9-e81b-4db5-8b41-35cc26719dcd', 1, 'fact', 'forgotten', 'The freeze is on', '1ffa21615e9664939b3f75ebf2dc1a3431c02693b498d4456a206d068c31eb41', '[]', NULL, 'the freeze is on', NULL, 'It ended', NULL, NULL, NULL, NULL, 'The freeze is on', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 3, '{"base": {"id": "67423f8cdf396a64", "at": "2026-12-30T00:19:28Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "218f45f86199497c", "at": "2026-12-30T00:19:28Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It never was"}}, {"id": "9ad7df66696c42cf", "at": "2026-12-30T00:19:28Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It ended"}}], "replaced": ["67423f8cdf396a64"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO proposals VALUES (1, '3de5966b-7bbe-431b-8e47-9492044ee07f', 1, 'add', 'caller', 'undone', '86da1a6945eebd734f142dd430d0e9969cfb8fdecd0a3ed35a88105c770640b7', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', 'a73f06f7-c6d1-407c-8f62-7ad040121041', 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 4, '{"base": {"id": "1d892667f7d8aa6a", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "74b30e2ff4c44043", "at": "2026-12-30T00:19:27Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["1d892667f7d8aa6a", "464ddbbaa6e4460f", "6c82094f9f9a4fbe"], "overwritten": {"5f53fc6d35d9698f": 2, "bd9777a79fa1047a": 3, "c3f1239defc2ee0f": 4}}}}');
INSERT INTO proposals VALUES (2, '2502c428-6453-4a65-a6ff-c890c15d1cb9', 1, 'add', 'caller', 'rejected', 'ddb4d2f1e385d58e5e9c40ba731b3f11254941daae68b6a4ad59d3f89eda73e7', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 2, '{"base": {"id": "36af2c28ca7a67d7", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "1cebde2107564d31", "at": "2026-12-30T00:19:27Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["36af2c28ca7a67d7"], "overwritten": {"5f53fc6d35d9698f": 2}}}}');
INSERT INTO proposals VALUES (3, '7aac05db-640b-42ca-8175-4f473ff2a46d', 1, 'add', 'caller', 'pending', '4e28ea1488db3f8dc40bc7aa34beaf9e0bfcc12e865f2dc2c125716f6bd82b6c', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1, NULL);
INSERT INTO goals VALUES (1, '5bbdcfed-a0f6-4af1-9607-de705c561377', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 50, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-30T00:19:28Z', NULL, '["1aa95a44-12e1-4399-9eb8-dc83dcfc5002"]', NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "763826b52cedb2fa07b81dad8ca2ca26", "uncommitted": false, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, 'demonstrated', '{"goal": "G1", "doubts": [], "test_changes": [{"criteria": ["C1"], "path": "tests/test_limit.py", "test": "test_limit", "change": "tests/test_limit.py: test_limit was changed.", "cleared": "accepted"}]}', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:28Z', 10, '{"base": {"id": "70170572d7a27599", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "f76e6cbfb39e40b9", "at": "2026-12-30T00:19:28Z", "revision": 9, "weight": 0, "source": "edit"}], "replaced": ["009c7d9dec3a46df", "70170572d7a27599", "cb2e438e740c4868", "cee26aa3853f46ae", "f62c9718fd4b418f", "fb8cb16f3313466d"], "overwritten": {"25a52fb1f4d0795f": 9, "3e4ce8797a50af86": 8, "5b84d89ae69cfce1": 6, "74d52acbf8f98dac": 3, "9e925b3d93abbfc4": 4}}, "regressed": {"latest": [{"id": "0f19712971c546f2", "at": "2026-12-30T00:19:28Z", "revision": 10, "weight": 0, "source": "edit"}], "replaced": ["70170572d7a27599"], "overwritten": {"30ebd33ec2d7954e": 10}}, "objective": {"latest": [{"id": "d3e5d93514ce4203", "at": "2026-12-30T00:19:27Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["70170572d7a27599"], "overwritten": {"874caae6d311c319": 2}}, "used": {"latest": [{"id": "4bb9967bcfa44f95", "at": "2026-12-30T00:19:28Z", "revision": 7, "weight": 0, "source": "edit"}], "replaced": ["70170572d7a27599"], "overwritten": {"7b5e71968fb6aedb": 7}}}}');
INSERT INTO goals VALUES (2, '7802b95a-ad81-481d-9764-0a5b9a7de4c8', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 52, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 2, '{"base": {"id": "f12b259d9b943f58", "at": "2026-12-30T00:19:28Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "af62dacd3b7441cd", "at": "2026-12-30T00:19:28Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["f12b259d9b943f58"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO goals VALUES (3, '99ea2d7c-eaea-42ad-906e-ca410936a561', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-30T00:19:28Z', NULL, NULL, '2026-12-30T00:19:28Z', 57, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "5d3d0159320d6ce271c53533d31880f6", "uncommitted": true, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 2, '{"base": {"id": "1f4c688ea44c28c9", "at": "2026-12-30T00:19:28Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "8a84df839da9435d", "at": "2026-12-30T00:19:28Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["1f4c688ea44c28c9"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, 'b4f4d527-cd07-4379-b354-593d4c26f6fa', 2, 'day:2026-12-30', 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1);
INSERT INTO credits VALUES (2, '495e669f-4955-4e39-8d0e-b4babf0d9314', 2, 'goal:5bbdcfed-a0f6-4af1-9607-de705c561377', 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 50, 'main', 1798589967368596515);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 52, 'main', 1798589968609307330);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 57, 'main', 1798589968635903026);
INSERT INTO requirements VALUES (1, 'a5c67830-5cad-4bdc-92be-c5f38c12dc60', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1, NULL);
INSERT INTO requirements VALUES (2, 'b90ef4eb-5ad5-44e4-b965-ca6471d4e072', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1, NULL);
INSERT INTO requirements VALUES (3, 'c77e6445-c976-4f37-a41c-d903c52a979d', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'cc04c7ea1e19c5807c26597e22dcaf5d25c79c68ff127ff6d99ceedb32bda251', '["bca0d9c620b6ab763191a169d29b1739"]', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:28Z', 4, '{"base": {"id": "d99c0d39da1166d6", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "23af8063ba3b40f4", "at": "2026-12-30T00:19:27Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["d99c0d39da1166d6"], "overwritten": {}}, "baseline": {"latest": [{"id": "eb830098e0e04b1f", "at": "2026-12-30T00:19:28Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["23af8063ba3b40f4", "d99c0d39da1166d6"], "overwritten": {"81c2537549437397": 4, "e6fa0de921ea13dc": 2}}, "accepted": {"latest": [{"id": "ce4c50d27f0646cf", "at": "2026-12-30T00:19:28Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["d99c0d39da1166d6"], "overwritten": {"1ee4e4267819a777": 3}}}}');
INSERT INTO requirements VALUES (4, '7b48a280-e32b-4e51-9266-473025a72919', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 33, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 4, '{"base": {"id": "b6f5591989a71766", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"text": {"latest": [{"id": "237dbef12f5840cf", "at": "2026-12-30T00:19:27Z", "revision": 3, "weight": 2, "source": "edit"}], "replaced": ["535b3841da304d32", "b6f5591989a71766"], "overwritten": {"6dca4438101699ef": 3}}, "optional verify command expect cwd timeout watch guard project removed results rehearse": {"latest": [{"id": "535b3841da304d32", "at": "2026-12-30T00:19:27Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["b6f5591989a71766"], "overwritten": {}}, "changed_event": {"latest": [{"id": "dd01ea6d5ba64a36", "at": "2026-12-30T00:19:27Z", "revision": 4, "weight": 2, "source": "edit"}], "replaced": ["535b3841da304d32", "b6f5591989a71766"], "overwritten": {"0d3d20e2100a8382": 4}}, "amendments": {"latest": [{"id": "237dbef12f5840cf", "at": "2026-12-30T00:19:27Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["b6f5591989a71766"], "overwritten": {"6bd723a435cfd3c1": 3}}}}');
INSERT INTO requirements VALUES (5, 'abe995ca-096d-4c8d-abb7-b3231742e476', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 2, '{"base": {"id": "9ff753b98eb582b9", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"removed": {"latest": [{"id": "4ec8fe72795142e8", "at": "2026-12-30T00:19:27Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["9ff753b98eb582b9"], "overwritten": {"7689209b68f38845": 2}}}}');
INSERT INTO requirements VALUES (6, '25286ff8-2c58-4dce-84c3-50031635fdbd', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1, NULL);
INSERT INTO requirements VALUES (7, 'a164fbfd-81eb-443f-af66-6ebcc81043af', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 2, '{"base": {"id": "51116f9241381440", "at": "2026-12-30T00:19:28Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "66af5605f2814ceb", "at": "2026-12-30T00:19:28Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["51116f9241381440"], "overwritten": {}}, "baseline": {"latest": [{"id": "66af5605f2814ceb", "at": "2026-12-30T00:19:28Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["51116f9241381440"], "overwritten": {"e6fa0de921ea13dc": 2}}}}');
INSERT INTO questions VALUES (1, '65902fd4-95f8-4f02-9a6e-6b8ca9a83194', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1, NULL);
INSERT INTO questions VALUES (2, 'c9e93a39-f2eb-4029-aab0-4bf41529e33b', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1, NULL);
INSERT INTO questions VALUES (3, '9c8aab2e-c4ea-4ee1-b614-af26ab0fd7c9', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 2, '{"base": {"id": "4345056359729514", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"answer": {"latest": [{"id": "8a3f164d187a4cef", "at": "2026-12-30T00:19:27Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["4345056359729514"], "overwritten": {"526c218c1d21b177": 2}}}}');
INSERT INTO questions VALUES (4, '1b4740f4-6b13-43f0-a402-ba18bbe5006f', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1, NULL);
INSERT INTO questions VALUES (5, 'ca059e36-3322-4979-ab11-126fcba12cc9', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1, NULL);
INSERT INTO questions VALUES (6, '9b4ed9f2-229d-466e-a8e2-97a38df4bf5e', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1, NULL);
INSERT INTO questions VALUES (7, '54460e9b-95d8-4ae1-9e1e-2ea2e5d09859', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1, NULL);
INSERT INTO acknowledgements VALUES (1, 'ea9b6966-f93b-4c8f-a73a-c17f246680a3', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1, NULL);
INSERT INTO acknowledgements VALUES (2, 'acff4a45-a92c-4177-a407-93f43340d1ee', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1, NULL);
INSERT INTO waivers VALUES (1, '21bf1ff7-1bab-4800-994e-cd878cb6d25c', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1);
INSERT INTO waivers VALUES (2, 'd2d83a4f-1048-438e-83db-3ba2a491e052', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1);
INSERT INTO waivers VALUES (3, '1f8edf6e-11d0-4a5f-88d6-58c624492048', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1);
INSERT INTO work VALUES (1, '973a2039-d114-411f-8c39-f377d44b8fc7', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 42, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:28Z', 5, '{"base": {"id": "a356048b07fac401", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "574a3f23ef18461f", "at": "2026-12-30T00:19:28Z", "revision": 5, "weight": 0, "source": "edit"}], "replaced": ["8513e3a13ea841f0", "a356048b07fac401", "d03b1df178c149f2", "d1ab43efc75c4719"], "overwritten": {"39805baf4f5cb0b6": 5, "66bc0292275bec74": 3, "85edbe9848cbdd1a": 4, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "d03b1df178c149f2", "at": "2026-12-30T00:19:28Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["a356048b07fac401"], "overwritten": {"7b83b63d38944d79": 4}}}}');
INSERT INTO work VALUES (2, '2785a379-8bd2-421f-8030-79be5a452fac', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 43, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:28Z', 3, '{"base": {"id": "3a7ce559064cd0ac", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "c329c3c1efc14198", "at": "2026-12-30T00:19:28Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["3a7ce559064cd0ac", "3d84222702564f88"], "overwritten": {"59bd9adcc4a26964": 3, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "3d84222702564f88", "at": "2026-12-30T00:19:28Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["3a7ce559064cd0ac"], "overwritten": {"7b83b63d38944d79": 2}}}}');
INSERT INTO work VALUES (3, '18519cb8-26c2-46a3-b2e0-beaf11d288ce', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 2, '{"base": {"id": "bce69e8a192f0cb4", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "86de6e489e034d20", "at": "2026-12-30T00:19:27Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["bce69e8a192f0cb4"], "overwritten": {"917668d6ed43a9c0": 2}}}}');
INSERT INTO work VALUES (4, 'e4b8fd2a-8b77-43ca-85ba-3605c3ebec5d', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1, NULL);
INSERT INTO failures VALUES (1, '6061b898-e122-4530-bfdd-8d400061f29e', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:28Z', 2, '{"base": {"id": "0034d6cee0c2629a", "at": "2026-12-30T00:19:27Z", "revision": 1}, "fields": {"resolved": {"latest": [{"id": "fc78772421584f77", "at": "2026-12-30T00:19:28Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["0034d6cee0c2629a"], "overwritten": {"5f9b2f301ad1c1ba": 2}}}}');
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, 'f13250cc-2030-4a4f-b27e-2de49f924355', 3, 37, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.01, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, '[]', 0, NULL, NULL, NULL, '{"tests_digest": "e3b0c44298fc1c149afbf4c8996fb924", "failed": [], "unbuilt": []}', NULL, 'owner', NULL, '2026-12-30T00:19:27Z', '2026-12-30T00:19:27Z', 1);
INSERT INTO evidence VALUES (2, '592c7950-17cb-427d-827c-7ce52c2268b9', 3, 46, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.01, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, '["2785a379-8bd2-421f-8030-79be5a452fac", "973a2039-d114-411f-8c39-f377d44b8fc7", "f13250cc-2030-4a4f-b27e-2de49f924355"]', 0, NULL, NULL, '{"work": {"before_commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "changed_files": ["limit.txt", "tests/test_limit.py"], "changed_count": 2, "product_changed": false, "suspects": []}, "old_code": {"before": "failed", "reason": null, "fixed_tests": [], "unbuilt_tests": [], "assert_nothing": false}, "locked_tests": {"all_pass": true, "reason": null, "cleared": ["bca0d9c620b6ab763191a169d29b1739"], "failing": [], "vanished": [], "skipped": [], "emptied": []}, "other_checkout": null, "basis": "3ad5be8e00e2569d", "judged": ["bca0d9c620b6ab763191a169d29b1739"]}', NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1);
INSERT INTO evidence VALUES (3, 'b0cdc914-4d49-4652-8b5a-2e9332892435', 4, 47, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["2785a379-8bd2-421f-8030-79be5a452fac", "973a2039-d114-411f-8c39-f377d44b8fc7", "a97f2335-4d19-45d1-8a57-550aeb6c498f"]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1);
INSERT INTO evidence VALUES (4, 'add4dd4d-ca2a-4b2d-be67-12788cfd7c7c', 7, 57, 'reported', 'verified', 'test', '1 passed', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1);
INSERT INTO solutions VALUES (1, '6b159913-8e9f-4355-8be7-8290c8c843f5', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-30T00:19:28Z', '2026-12-30T00:19:28Z', 1);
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
INSERT INTO search_shelves VALUES (2, 1, 0, '2026-12-30T00:19:26Z');
INSERT INTO search_shelves VALUES (3, 1, 5, '2026-12-30T00:19:26Z');
INSERT INTO search_shelves VALUES (4, 1, 0, '2026-12-30T00:19:26Z');
INSERT INTO search_ties VALUES ('path:README.md', 1, 0, 2, './README.md');
INSERT INTO search_ties VALUES ('path:invoices', 1, 0, 4, 'invoices/**');
INSERT INTO search_statements VALUES ('about:billing:use', 1, 2);
INSERT INTO search_statements VALUES ('has:billing', 1, 2);
INSERT INTO search_statements VALUES ('has:postgre', 1, 2);
INSERT INTO alembic_version VALUES ('0012');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('projects', 2);
INSERT INTO sqlite_sequence VALUES ('events', 119);
INSERT INTO sqlite_sequence VALUES ('entries', 9);
INSERT INTO sqlite_sequence VALUES ('search_documents', 17);
INSERT INTO sqlite_sequence VALUES ('proposals', 3);
INSERT INTO sqlite_sequence VALUES ('goals', 3);
INSERT INTO sqlite_sequence VALUES ('work', 4);
INSERT INTO sqlite_sequence VALUES ('failures', 1);
CREATE INDEX ix_projects_inode ON projects (inode);
CREATE INDEX ix_events_goal_id ON events (goal_id);
CREATE INDEX ix_events_project_id ON events (project_id);
CREATE INDEX ix_events_conversation ON events (conversation);
CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE INDEX ix_entries_project_id ON entries (project_id);
CREATE INDEX ix_entries_title_key ON entries (title_key);
CREATE INDEX ix_entries_digest ON entries (digest);
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
CREATE INDEX ix_entries_superseded_by_id ON entries (superseded_by_id);
CREATE INDEX ix_proposals_status ON proposals (status);
CREATE INDEX ix_proposals_key ON proposals ("key");
CREATE INDEX ix_goals_status_active_seq ON goals (status, active_seq);
CREATE INDEX ix_links_target ON links (target);
CREATE INDEX ix_goal_projects_project_id ON goal_projects (project_id);
CREATE INDEX ix_goal_worktrees_worktree_seq ON goal_worktrees (worktree, seq);
CREATE INDEX ix_waivers_goal_id ON waivers (goal_id);
CREATE INDEX ix_waivers_decision_id ON waivers (decision_id);
CREATE INDEX ix_work_goal_id ON work (goal_id);
CREATE INDEX ix_work_status_project_id ON work (status, project_id);
CREATE INDEX ix_failures_project_id ON failures (project_id);
CREATE INDEX ix_failures_goal_id ON failures (goal_id);
CREATE INDEX ix_evidence_requirement_id ON evidence (requirement_id);
CREATE INDEX ix_solutions_failure_id ON solutions (failure_id);
CREATE INDEX search_documents_seq ON search_documents (seq);
CREATE INDEX search_documents_project ON search_documents (project_id, kind);
CREATE INDEX search_documents_expiry ON search_documents (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX search_shelves_newest ON search_shelves (scope, shelf, created_at);
CREATE INDEX search_ties_entry ON search_ties (entry_id);
CREATE INDEX search_statements_entry ON search_statements (entry_id);
CREATE INDEX search_overtaken_newer ON search_overtaken (newer_id);
CREATE INDEX search_aliases_record ON search_aliases (kind, ref_id);
COMMIT;
