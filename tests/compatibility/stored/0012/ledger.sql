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
INSERT INTO projects VALUES (1, '542e9cb9-a034-4a06-9415-07a71ef498c9', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '377360', 0, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO projects VALUES (2, '5d6d9939-03ca-4aa9-a496-f8e9626875d4', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO events VALUES (1, '02208ba7-dcd5-4ca3-a4c1-6f206021f4cf', '2026-12-29T23:30:04Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, '8963bb80-17dc-40bb-aa08-788a26915679', '2026-12-29T23:30:04Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, '118f75a7-5a91-4ecc-9568-0319543b4bc0', '2026-12-29T23:30:04Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (4, 'c31438e1-e77c-4a6a-bc48-5423914547fe', '2026-12-29T23:30:04Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (5, 'bd7816d4-1a80-44db-aba2-2b82c8157947', '2026-12-29T23:30:04Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (6, 'cc8e965f-2738-42b7-939d-26432b2da484', '2026-12-29T23:30:04Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (7, '4d284ead-cbaf-483f-96a7-b10783cea203', '2026-12-29T23:30:04Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (8, 'ab479071-9002-4fe5-89a7-6a7f3857e7f0', '2026-12-29T23:30:04Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (9, 'b524e8d1-8bf1-47f7-a83f-35faf84ebce6', '2026-12-29T23:30:04Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, '49ba1f47-e438-4c8b-9305-f2d92015ea51', '2026-12-29T23:30:04Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, 'a96a90e9-31e7-400f-9c12-64cba8d7b3b1', '2026-12-29T23:30:04Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (12, '0b4137f5-d2ca-4d48-97b7-d88dae9832ec', '2026-12-29T23:30:04Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (13, '6e1defa4-1f79-45aa-a475-ca708ac3945e', '2026-12-29T23:30:04Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, 'b9f75ecc-8227-4ff2-ae5f-3c7637c02f7d', '2026-12-29T23:30:04Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, '95acc975-436e-4f7e-bcde-ab435688a5fa', '2026-12-29T23:30:04Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, '39757849-b14a-4909-8080-c531a11b65d6', '2026-12-29T23:30:04Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (17, 'a02017c3-3530-4492-80c3-9ae77c0592f7', '2026-12-29T23:30:04Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (18, 'f7dce4d4-f3b2-4544-b00d-9ef3768521b4', '2026-12-29T23:30:04Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (19, '48a3f5e1-d926-4b62-93b4-65769d3497a9', '2026-12-29T23:30:04Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (20, 'b16d2a8f-2e46-4571-b172-59b39b590528', '2026-12-29T23:30:04Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (21, 'd5dc84d4-117a-4932-8eec-52627a8cffbd', '2026-12-29T23:30:04Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '8c934f0b-4987-44b2-86cd-77d745009344', '2026-12-29T23:30:04Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, '49eee288-08f0-4d10-a48a-e1b729cfade0', '2026-12-29T23:30:04Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, 'c0af0d3c-0b45-4775-8296-b1741eee767a', '2026-12-29T23:30:04Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (25, '4841604e-a66d-466d-9971-d26885f6f676', '2026-12-29T23:30:04Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (26, 'c0484e56-8ba0-4681-a28b-3e331a8bd91e', '2026-12-29T23:30:04Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (27, 'b72b9436-65a8-4634-8f1e-58c31d8c281b', '2026-12-29T23:30:04Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (28, '94ffab1d-62fa-4b67-a4aa-db8ab89cf6f7', '2026-12-29T23:30:04Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (29, '937ec8bb-3703-4a18-ade5-076e60b43801', '2026-12-29T23:30:04Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (30, '1358c978-bf77-41a8-9ecc-ade3b9010634', '2026-12-29T23:30:04Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (31, '0cc26b24-9974-414f-8f74-d454ec428428', '2026-12-29T23:30:04Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (32, '44f13566-90ea-4c52-98ae-b432d054cde6', '2026-12-29T23:30:04Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (33, '30878a2d-8a36-45c6-a103-2ac92ff106de', '2026-12-29T23:30:04Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (34, '4d8d4c21-de0c-437f-a9b7-3c4cb33e2497', '2026-12-29T23:30:04Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (35, '662c0907-8b22-4305-83e1-7f4be05868ed', '2026-12-29T23:30:04Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (36, '1b276f66-b2b8-4a35-925b-e119545b5726', '2026-12-29T23:30:04Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (37, 'f9bb5150-ee02-4eab-a4c8-ef3e2b615e7e', '2026-12-29T23:30:04Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (38, '247f553f-cb62-4c84-a9f2-b36fac7eb3be', '2026-12-29T23:30:04Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (39, 'd7838714-a798-418d-8223-e8bd326a9e3f', '2026-12-29T23:30:04Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (40, '63400f1c-1a95-4c78-935a-8a249a8b3ad8', '2026-12-29T23:30:04Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (41, '777647dc-9e1c-4b74-aef2-3ddeb08de738', '2026-12-29T23:30:04Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (42, 'e7fda8ae-6acf-420b-bbc0-285624805df5', '2026-12-29T23:30:04Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, '4f0b306f-2385-45db-87dc-74fd1683a228', '2026-12-29T23:30:04Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (44, 'a07450e5-e21c-48ff-9cb4-12c680a0969c', '2026-12-29T23:30:04Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (45, '65d60bdb-7da8-4415-8666-55354c43999d', '2026-12-29T23:30:04Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (46, '14ec8d41-55a1-49a2-9fab-4a9401e622bd', '2026-12-29T23:30:05Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (47, '5fea5755-5bdc-4d1e-ae66-c6ac1bac2b8f', '2026-12-29T23:30:05Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (48, '4446ec67-c4b2-4fb7-9734-920be5eb5880', '2026-12-29T23:30:05Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (49, 'd7af1396-6d84-4d30-9fff-17e70158308c', '2026-12-29T23:30:05Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (50, '49163e2c-2b78-4e1f-bafa-6b724252711d', '2026-12-29T23:30:05Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (51, '95d84d4a-7846-4b33-bbf0-b00f44fdc7cb', '2026-12-29T23:30:05Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (52, '9bccfc92-f966-48dc-a4db-a1a0822ee16b', '2026-12-29T23:30:05Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (53, '52b540a7-9cbf-4733-befc-f8ffed1e61ab', '2026-12-29T23:30:05Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (54, '13d61a2a-2045-45b3-912f-5920bcc908f5', '2026-12-29T23:30:05Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (55, '011fa223-bf78-4bea-9173-1e182c84a355', '2026-12-29T23:30:05Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (56, 'b03af192-dccf-4405-ac4f-5c00fb7f0647', '2026-12-29T23:30:05Z', 'evidence.added', 'C1', 3, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (57, '6584107b-7eab-4851-adf9-90d3abd31b81', '2026-12-29T23:30:05Z', 'knowledge.added', 'K9', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (58, 'c119a105-a85b-4c55-83b9-9adc54e75b9e', '2026-12-29T23:30:05Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (116, '6ea48576-1f67-44fa-bcca-58bbff632e26', '2026-12-29T23:30:05Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (117, 'cdc6b9dd-a5eb-487c-8b53-e5109dad2631', '2026-12-29T23:30:05Z', 'ledger.imported', 'central-brain', NULL, NULL, 'owner', NULL, NULL, '{"added": 1, "updated": 1}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"data": [], "doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "runners": ["unknown"], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('cc04c7ea1e19c5807c26597e22dcaf5d25c79c68ff127ff6d99ceedb32bda251', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"data": [], "doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "runners": ["unknown"], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO entries VALUES (1, '0bd7d4ee-e62d-48b0-9480-3908315f5db8', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 2, '{"base": {"id": "431ce6f43b864b32", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "a2484f32c04e401d", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["431ce6f43b864b32"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (2, '22651ee5-8304-43af-a02d-95b793d8b80f', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO entries VALUES (3, '23c08229-ce0c-4375-bc8d-8d2103efda09', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO entries VALUES (4, 'a4100a0b-b413-45f3-b3ee-93e7cf333b67', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', '["invoices/**"]', NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO entries VALUES (5, 'eb4760de-606d-4460-9ee9-f6268ee155eb', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 2, '{"base": {"id": "51c23bc16f4393db", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "684dfc03af144aa4", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["51c23bc16f4393db"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (6, '382cc1cb-b9b6-4743-845c-e9999f83dabf', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO entries VALUES (7, 'e04be363-d39f-4162-b35a-3ff0a4b9a548', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO entries VALUES (8, '0ff0fe86-cb93-4bb9-b16c-c75c92f24e96', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO entries VALUES (9, '0e767b90-0460-421f-a391-9cfef1dea0ae', 1, 'fact', 'forgotten', 'The freeze is on', '1ffa21615e9664939b3f75ebf2dc1a3431c02693b498d4456a206d068c31eb41', '[]', NULL, 'the freeze is on', NULL, 'It ended', NULL, NULL, NULL, NULL, 'The freeze is on', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 3, '{"base": {"id": "103faa45c2b129ad", "at": "2026-12-29T23:30:05Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "7ff3b54627434911", "at": "2026-12-29T23:30:05Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It never was"}}, {"id": "ce5683eab52f4269", "at": "2026-12-29T23:30:05Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It ended"}}], "replaced": ["103faa45c2b129ad"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO proposals VALUES (1, '90c7e315-8091-4e00-9e7d-58c42dced143', 1, 'add', 'caller', 'undone', '00a749b4f889f6c21d9484b5f6150b57115d73aa47d1c5a797ce2f719e46b35c', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', 'eb4760de-606d-4460-9ee9-f6268ee155eb', 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 4, '{"base": {"id": "67c285b66ece9ad5", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "98c459bc436b4525", "at": "2026-12-29T23:30:04Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["019fbe7382894085", "27c4ecf4727f40e5", "67c285b66ece9ad5"], "overwritten": {"3ce6ecd5bebf0342": 3, "5f53fc6d35d9698f": 2, "992b75adfd82b603": 4}}}}');
INSERT INTO proposals VALUES (2, 'fd98be28-7d96-4699-806c-6b02e683706a', 1, 'add', 'caller', 'rejected', '326255ccb43e61c62d463f0ea6d7fa503dc6e8f13532cb104e970639e45a7964', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 2, '{"base": {"id": "a9267372620f9f47", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "21d5dd29c16b4b0f", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["a9267372620f9f47"], "overwritten": {"5f53fc6d35d9698f": 2}}}}');
INSERT INTO proposals VALUES (3, '12fa9723-416d-42b5-a4a2-555135467b8e', 1, 'add', 'caller', 'pending', '268d72427e7c3344feb29cabeb0b6baff9588d14cc34645a1f234dc5f99654be', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO goals VALUES (1, '3c3a6b8a-208f-4298-b6c0-a9e8f13a442a', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 49, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-29T23:30:05Z', NULL, '["22651ee5-8304-43af-a02d-95b793d8b80f"]', NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "4886e174132de976683ec29aa8b75337", "uncommitted": false, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, 'demonstrated', '{"goal": "G1", "doubts": [], "test_changes": [{"criteria": ["C1"], "path": "tests/test_limit.py", "test": "test_limit", "change": "tests/test_limit.py: test_limit was changed.", "cleared": "accepted"}]}', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:05Z', 10, '{"base": {"id": "ed59bb099e346cce", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "6504a5b2e9b44b23", "at": "2026-12-29T23:30:05Z", "revision": 9, "weight": 0, "source": "edit"}], "replaced": ["1544e61d7c844703", "40a68ee300964393", "46ee73dce8f041f0", "ecefade8ac7548d1", "ed59bb099e346cce", "f005b35bd9f74f6d"], "overwritten": {"090013a23f0c6202": 4, "545a07e4e26eda49": 6, "569f529660824d1f": 9, "74d52acbf8f98dac": 3, "b5b603060b69b383": 8}}, "regressed": {"latest": [{"id": "0e7707ff14c24b8b", "at": "2026-12-29T23:30:05Z", "revision": 10, "weight": 0, "source": "edit"}], "replaced": ["ed59bb099e346cce"], "overwritten": {"30ebd33ec2d7954e": 10}}, "objective": {"latest": [{"id": "aea963c8c8c34730", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["ed59bb099e346cce"], "overwritten": {"874caae6d311c319": 2}}, "used": {"latest": [{"id": "a43cdbc656614d9c", "at": "2026-12-29T23:30:04Z", "revision": 7, "weight": 0, "source": "edit"}], "replaced": ["ed59bb099e346cce"], "overwritten": {"7b5e71968fb6aedb": 7}}}}');
INSERT INTO goals VALUES (2, '3eea77b0-1a42-4cde-925b-0d59962757f4', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 51, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 2, '{"base": {"id": "a5d8ef19886392ab", "at": "2026-12-29T23:30:05Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "92e0d6b49b254e5c", "at": "2026-12-29T23:30:05Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["a5d8ef19886392ab"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO goals VALUES (3, '7f3718ae-9955-4651-8687-ab9119b79b03', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-29T23:30:05Z', NULL, NULL, '2026-12-29T23:30:05Z', 56, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "aee2bd9b7178e6cb9e2adb0f02e693f0", "uncommitted": true, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 2, '{"base": {"id": "05ed8ec900210779", "at": "2026-12-29T23:30:05Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "98e1f88d7ae3460f", "at": "2026-12-29T23:30:05Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["05ed8ec900210779"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, 'ff7c2dd7-762f-4c81-80df-4baeb8e367a0', 2, 'day:2026-12-29', 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1);
INSERT INTO credits VALUES (2, '79ae03fc-7672-42ad-a9c7-d1b4983d7a5d', 2, 'goal:3c3a6b8a-208f-4298-b6c0-a9e8f13a442a', 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 49, 'main', 1798587004073575219);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 51, 'main', 1798587005197798632);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 56, 'main', 1798587005213914459);
INSERT INTO requirements VALUES (1, 'dd18de20-934c-4834-b51b-26b93aad39a6', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO requirements VALUES (2, 'dcbdd244-b544-4cda-b8cc-14e0adcb7c61', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO requirements VALUES (3, 'f0abedab-dbf6-4d9d-81b9-17e7e7f3a7d0', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'cc04c7ea1e19c5807c26597e22dcaf5d25c79c68ff127ff6d99ceedb32bda251', '["bca0d9c620b6ab763191a169d29b1739"]', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 4, '{"base": {"id": "f5e4bbb9bbb60aa7", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "c53f4fb81b0e4ce7", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["f5e4bbb9bbb60aa7"], "overwritten": {}}, "baseline": {"latest": [{"id": "269dac32af0c46d2", "at": "2026-12-29T23:30:04Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["c53f4fb81b0e4ce7", "f5e4bbb9bbb60aa7"], "overwritten": {"81c2537549437397": 4, "e6fa0de921ea13dc": 2}}, "accepted": {"latest": [{"id": "694334e5e1344e4c", "at": "2026-12-29T23:30:04Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["f5e4bbb9bbb60aa7"], "overwritten": {"1ee4e4267819a777": 3}}}}');
INSERT INTO requirements VALUES (4, 'b2653876-2790-4302-8cd8-007af3384cea', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 32, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 4, '{"base": {"id": "832596677d0e8e3f", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"text": {"latest": [{"id": "f32d54d39c0a4503", "at": "2026-12-29T23:30:04Z", "revision": 3, "weight": 2, "source": "edit"}], "replaced": ["832596677d0e8e3f", "91bca81ef7094669"], "overwritten": {"6dca4438101699ef": 3}}, "optional verify command expect cwd timeout watch guard project removed results rehearse": {"latest": [{"id": "91bca81ef7094669", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["832596677d0e8e3f"], "overwritten": {}}, "changed_event": {"latest": [{"id": "dec1483af57240bb", "at": "2026-12-29T23:30:04Z", "revision": 4, "weight": 2, "source": "edit"}], "replaced": ["832596677d0e8e3f", "91bca81ef7094669"], "overwritten": {"0d3d20e2100a8382": 4}}, "amendments": {"latest": [{"id": "f32d54d39c0a4503", "at": "2026-12-29T23:30:04Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["832596677d0e8e3f"], "overwritten": {"6bd723a435cfd3c1": 3}}}}');
INSERT INTO requirements VALUES (5, '4268a426-7f1c-43a3-93cf-b1a87fa059c3', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 2, '{"base": {"id": "d1dfba38ac8a6778", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"removed": {"latest": [{"id": "69e50f5953ab44d9", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["d1dfba38ac8a6778"], "overwritten": {"7689209b68f38845": 2}}}}');
INSERT INTO requirements VALUES (6, '70538997-4a44-460b-ac41-b721188b06d2', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 1, NULL);
INSERT INTO requirements VALUES (7, '8e28027f-edca-4711-9395-5a986dfc2bb9', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 2, '{"base": {"id": "c4a9974ae0f857fb", "at": "2026-12-29T23:30:05Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "82d86b2151d3480a", "at": "2026-12-29T23:30:05Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["c4a9974ae0f857fb"], "overwritten": {}}, "baseline": {"latest": [{"id": "82d86b2151d3480a", "at": "2026-12-29T23:30:05Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["c4a9974ae0f857fb"], "overwritten": {"e6fa0de921ea13dc": 2}}}}');
INSERT INTO questions VALUES (1, '7b69c17d-b44e-4529-a102-4bb8a022424c', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO questions VALUES (2, '5481b934-cca3-431f-9123-f0ff5b131b32', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO questions VALUES (3, '6ecbe59e-88f4-4a40-81b4-11db9fc1fa17', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 2, '{"base": {"id": "753c2050b705a0ae", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"answer": {"latest": [{"id": "72a1b878ff174fdb", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["753c2050b705a0ae"], "overwritten": {"526c218c1d21b177": 2}}}}');
INSERT INTO questions VALUES (4, '32d65130-d6e5-4f02-842e-ab0518dbb185', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 1, NULL);
INSERT INTO questions VALUES (5, '9e5e0c09-5038-4f7b-b9a4-dc730c962755', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 1, NULL);
INSERT INTO questions VALUES (6, 'a54b177b-f2d2-480f-b50f-66b588529cee', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 1, NULL);
INSERT INTO questions VALUES (7, '10f188ab-f418-490f-b292-7e5f2174bb39', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 1, NULL);
INSERT INTO acknowledgements VALUES (1, 'f00fc3a0-19bf-4f47-9c03-5532978743dd', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1, NULL);
INSERT INTO acknowledgements VALUES (2, '6e515290-6edc-4195-82c9-9f08966cd5e5', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 1, NULL);
INSERT INTO waivers VALUES (1, '776778d2-54b8-4af5-a194-da65c04744fc', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1);
INSERT INTO waivers VALUES (2, 'd36120f1-f4f2-443a-8b03-f5f23bbaff88', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1);
INSERT INTO waivers VALUES (3, '15aa2911-5327-44ec-a3c5-f0b8556a3d6f', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1);
INSERT INTO work VALUES (1, '7a52e86e-539d-431b-98a8-c5f5b531da46', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 41, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 5, '{"base": {"id": "a151f1d9b4ee7c4c", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "59d681f88a514d9d", "at": "2026-12-29T23:30:04Z", "revision": 5, "weight": 0, "source": "edit"}], "replaced": ["0b33b0645b5344c6", "2ff283e642774774", "4cea252c1afe48bd", "a151f1d9b4ee7c4c"], "overwritten": {"39805baf4f5cb0b6": 5, "85edbe9848cbdd1a": 4, "90bad650630e41e0": 3, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "4cea252c1afe48bd", "at": "2026-12-29T23:30:04Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["a151f1d9b4ee7c4c"], "overwritten": {"7b83b63d38944d79": 4}}}}');
INSERT INTO work VALUES (2, 'c58644f6-9258-4de1-bc28-15b0c682b6b9', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 42, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 3, '{"base": {"id": "6e44cbee3ca075d5", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "8660f5f84f0b485f", "at": "2026-12-29T23:30:04Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["085d8dd177864be5", "6e44cbee3ca075d5"], "overwritten": {"59bd9adcc4a26964": 3, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "085d8dd177864be5", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["6e44cbee3ca075d5"], "overwritten": {"7b83b63d38944d79": 2}}}}');
INSERT INTO work VALUES (3, '85cde990-4277-4914-9808-ba4285f01e80', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 2, '{"base": {"id": "f6340c4c478e7480", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "4ef2766777f248f0", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["f6340c4c478e7480"], "overwritten": {"917668d6ed43a9c0": 2}}}}');
INSERT INTO work VALUES (4, '313a416f-c49b-41fc-93c5-704d9b7bb660', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 1, NULL);
INSERT INTO failures VALUES (1, 'ce92ed0c-d33a-4c2d-b1ea-5b58ef0640ad', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 2, '{"base": {"id": "d14876f18be6b3d9", "at": "2026-12-29T23:30:04Z", "revision": 1}, "fields": {"resolved": {"latest": [{"id": "022730591c7c4539", "at": "2026-12-29T23:30:04Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["d14876f18be6b3d9"], "overwritten": {"5f9b2f301ad1c1ba": 2}}}}');
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, 'c6c63407-52a7-4709-9abb-0cfbb1ac23ab', 3, 36, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.01, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, '[]', 0, NULL, NULL, NULL, '{"tests_digest": "e3b0c44298fc1c149afbf4c8996fb924", "failed": [], "unbuilt": []}', NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1);
INSERT INTO evidence VALUES (2, '5ae4584d-bc59-4895-82e2-4f44da714154', 3, 45, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.02, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, '["7a52e86e-539d-431b-98a8-c5f5b531da46", "c58644f6-9258-4de1-bc28-15b0c682b6b9", "c6c63407-52a7-4709-9abb-0cfbb1ac23ab"]', 0, NULL, NULL, '{"work": {"before_commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "changed_files": ["limit.txt", "tests/test_limit.py"], "changed_count": 2, "product_changed": false, "suspects": []}, "old_code": {"before": "failed", "reason": null, "fixed_tests": [], "unbuilt_tests": [], "assert_nothing": false}, "locked_tests": {"all_pass": true, "reason": null, "cleared": ["bca0d9c620b6ab763191a169d29b1739"], "failing": [], "vanished": [], "skipped": [], "emptied": []}, "other_checkout": null, "basis": "1b881c1b74e3d2e0", "judged": ["bca0d9c620b6ab763191a169d29b1739"]}', NULL, NULL, 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1);
INSERT INTO evidence VALUES (3, '8cebb813-58b7-4375-b356-0693fdb0cf2b', 4, 46, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["44f13566-90ea-4c52-98ae-b432d054cde6", "7a52e86e-539d-431b-98a8-c5f5b531da46", "c58644f6-9258-4de1-bc28-15b0c682b6b9"]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 1);
INSERT INTO evidence VALUES (4, 'b5ae96a0-09b9-424e-80e0-8290cd96ab35', 7, 56, 'reported', 'verified', 'test', '1 passed', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T23:30:05Z', '2026-12-29T23:30:05Z', 1);
INSERT INTO solutions VALUES (1, '16af96eb-6928-4781-989b-0ca9034739fc', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-29T23:30:04Z', '2026-12-29T23:30:04Z', 1);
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
INSERT INTO search_shelves VALUES (2, 1, 0, '2026-12-29T23:30:04Z');
INSERT INTO search_shelves VALUES (3, 1, 5, '2026-12-29T23:30:04Z');
INSERT INTO search_shelves VALUES (4, 1, 0, '2026-12-29T23:30:04Z');
INSERT INTO search_ties VALUES ('path:README.md', 1, 0, 2, './README.md');
INSERT INTO search_ties VALUES ('path:invoices', 1, 0, 4, 'invoices/**');
INSERT INTO search_statements VALUES ('about:billing:use', 1, 2);
INSERT INTO search_statements VALUES ('has:billing', 1, 2);
INSERT INTO search_statements VALUES ('has:postgre', 1, 2);
INSERT INTO alembic_version VALUES ('0012');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('projects', 2);
INSERT INTO sqlite_sequence VALUES ('events', 117);
INSERT INTO sqlite_sequence VALUES ('entries', 9);
INSERT INTO sqlite_sequence VALUES ('search_documents', 17);
INSERT INTO sqlite_sequence VALUES ('proposals', 3);
INSERT INTO sqlite_sequence VALUES ('goals', 3);
INSERT INTO sqlite_sequence VALUES ('work', 4);
INSERT INTO sqlite_sequence VALUES ('failures', 1);
CREATE INDEX ix_projects_inode ON projects (inode);
CREATE INDEX ix_events_goal_id ON events (goal_id);
CREATE INDEX ix_events_conversation ON events (conversation);
CREATE INDEX ix_events_project_id ON events (project_id);
CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE INDEX ix_entries_digest ON entries (digest);
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
CREATE INDEX ix_entries_superseded_by_id ON entries (superseded_by_id);
CREATE INDEX ix_entries_title_key ON entries (title_key);
CREATE INDEX ix_entries_project_id ON entries (project_id);
CREATE INDEX ix_proposals_status ON proposals (status);
CREATE INDEX ix_proposals_key ON proposals ("key");
CREATE INDEX ix_goals_status_active_seq ON goals (status, active_seq);
CREATE INDEX ix_links_target ON links (target);
CREATE INDEX ix_goal_projects_project_id ON goal_projects (project_id);
CREATE INDEX ix_goal_worktrees_worktree_seq ON goal_worktrees (worktree, seq);
CREATE INDEX ix_waivers_decision_id ON waivers (decision_id);
CREATE INDEX ix_waivers_goal_id ON waivers (goal_id);
CREATE INDEX ix_work_status_project_id ON work (status, project_id);
CREATE INDEX ix_work_goal_id ON work (goal_id);
CREATE INDEX ix_failures_goal_id ON failures (goal_id);
CREATE INDEX ix_failures_project_id ON failures (project_id);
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
