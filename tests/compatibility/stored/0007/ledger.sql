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
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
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
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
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
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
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
	human TEXT NOT NULL, 
	agent TEXT, 
	created_at TEXT NOT NULL, 
	updated_at TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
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
CREATE VIRTUAL TABLE search_text USING fts5(title, tags, body, scope, tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'");
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num));
INSERT INTO projects VALUES (1, '102f4e96-72fb-4fee-b7b8-77d73e91f5a2', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '253954', 0, 'owner', NULL, '2026-12-25T17:00:54Z', '2026-12-25T17:00:54Z', 1);
INSERT INTO projects VALUES (2, '6cc62014-ee40-48aa-91e5-d06bb3cfa360', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO events VALUES (1, 'fd1170b4-c03b-4937-9055-d7531eafd922', '2026-12-25T17:00:54Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, '4b710036-0eae-4b30-a382-c499194b3b39', '2026-12-25T17:00:54Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, '1ab9dc9e-c3c2-4acf-952a-f059bdaec93c', '2026-12-25T17:00:54Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (4, '92fa54e4-9317-451c-bb8f-a864a690282e', '2026-12-25T17:00:54Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (5, '9d1c961e-c22a-46ed-85d5-10d53a1cde2f', '2026-12-25T17:00:55Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (6, '7d091404-2c8e-4101-8b18-612b0bddbd2c', '2026-12-25T17:00:55Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (7, '53e15f42-9f08-4394-aeb1-94813c5ae877', '2026-12-25T17:00:55Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (8, '2b64c0b7-1b17-4445-af44-5009abe51fa3', '2026-12-25T17:00:55Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (9, '8022b89f-04d3-422e-bc89-761aa3d68914', '2026-12-25T17:00:55Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, '2a7daa59-734f-494c-84b5-fbe2e7af0408', '2026-12-25T17:00:55Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, '0950f193-24c1-4af2-aad5-cb31c7fa2a89', '2026-12-25T17:00:55Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (12, '1319e09b-8c60-4afe-9b75-ca209a7512e0', '2026-12-25T17:00:55Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (13, '60cfc5b1-8e16-405c-9b2f-c247c627c53f', '2026-12-25T17:00:55Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, 'bb1b0733-73a1-4a32-b3c3-dd56ea5f45a9', '2026-12-25T17:00:55Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, 'c48554ed-95d7-4c73-bdb0-8f7fce0073d6', '2026-12-25T17:00:55Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, 'a4882fed-b70f-463a-ba6a-2a0a5d56abde', '2026-12-25T17:00:55Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (17, '8b851968-0354-46b5-855c-3c45180de610', '2026-12-25T17:00:55Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (18, '5c0268b9-880c-4e18-831e-87bc4ef42b48', '2026-12-25T17:00:55Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (19, 'b17516e4-1348-4697-829f-732c2725cf04', '2026-12-25T17:00:55Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (20, 'a3e0c344-1dad-4643-b28d-dd7c3d2da0e7', '2026-12-25T17:00:55Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (21, '3b6d503d-e9cc-43da-9bef-04989d3b1d00', '2026-12-25T17:00:55Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '518be672-183d-46d1-b582-b7385db64a67', '2026-12-25T17:00:55Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, '6a9f5222-185e-4933-b4a4-f6fae118c2fc', '2026-12-25T17:00:55Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, '18de4bdd-5489-463b-a25a-9ccc69cc8739', '2026-12-25T17:00:55Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (25, '1ec97454-6fc1-4075-b8b8-4e16ffc0f330', '2026-12-25T17:00:55Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (26, 'dc2d2c3c-d5c4-4ca6-89fe-c460e0b7d11a', '2026-12-25T17:00:55Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (27, 'c5b930dc-7691-4a14-9f1e-2ef87dd2992e', '2026-12-25T17:00:55Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (28, '2b773a44-f5c7-40b7-855c-d707a1aff0f1', '2026-12-25T17:00:55Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (29, 'b763aa33-2de5-4cfd-84b1-ae5ff2ae4b62', '2026-12-25T17:00:55Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (30, 'e9d109a8-95b9-4e34-9bdd-15f688459fb4', '2026-12-25T17:00:55Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (31, '2c79f3c6-88b0-4e0a-96f9-a49734447cea', '2026-12-25T17:00:55Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (32, '699f6903-4104-4dbc-bb6a-7ac79f12350e', '2026-12-25T17:00:55Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (33, '59122b7c-a020-45fd-bda3-1211ff405020', '2026-12-25T17:00:55Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (34, '166c7632-c19b-4c26-b1de-622feda0a2da', '2026-12-25T17:00:55Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (35, '6a8bdb4f-86d6-4e1c-b6a2-906b572134e4', '2026-12-25T17:00:55Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (36, 'f2a11f24-81d8-4961-a37f-a39a059c490f', '2026-12-25T17:00:55Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (37, '833386e9-38f0-434b-a921-bb37b7948182', '2026-12-25T17:00:55Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (38, 'de561b0b-5b52-4354-beb7-0e43e4901af3', '2026-12-25T17:00:55Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (39, '3829bf23-f3fe-474f-b448-49ed50908775', '2026-12-25T17:00:55Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (40, '38757b3c-1ce1-4225-aa6a-d52dc7ffa00e', '2026-12-25T17:00:55Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (41, 'ef7f5678-c2c0-47a9-8eab-95ba5a6e3938', '2026-12-25T17:00:55Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (42, '656ef01c-6154-489f-ad14-63d32c335db5', '2026-12-25T17:00:55Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, '15c7810c-c478-46af-b0e3-1c09b6371adc', '2026-12-25T17:00:55Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (44, '1e01487b-0e4c-4b73-9762-09e8fcc27dfa', '2026-12-25T17:00:55Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (45, 'cacf5f48-4c5b-484e-a53c-51d83b0691b1', '2026-12-25T17:00:55Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (46, '6fa08d4a-023d-4f70-a365-46929504c5e8', '2026-12-25T17:00:56Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (47, '89e02ba5-e8f0-4c55-9a82-f46b3e212045', '2026-12-25T17:00:56Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (48, '82c780a4-2b03-45d6-8c41-475b07e8f5ea', '2026-12-25T17:00:56Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (49, 'bde6eb63-ba66-4369-a3b5-16678e41720a', '2026-12-25T17:00:56Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (50, '56f86aa3-baf8-47a6-a2aa-8cb1e0cbc7b8', '2026-12-25T17:00:56Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (51, '3bef6e79-351a-42bd-9da6-64a0467da426', '2026-12-25T17:00:56Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (52, '52752574-0f8f-4749-bc15-a69b08c7271c', '2026-12-25T17:00:56Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (53, 'cdca8e0f-0b5d-4e0a-bf1c-b824cd0ea390', '2026-12-25T17:00:56Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (54, 'a28d6343-c3e0-4d2f-adde-7b457b209616', '2026-12-25T17:00:56Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (55, '59bad548-6a70-414a-8812-396a920ce749', '2026-12-25T17:00:56Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (56, 'b93fd713-4acc-4cd3-9f83-24ed6ee1523f', '2026-12-25T17:00:56Z', 'evidence.added', 'C1', 3, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO entries VALUES (1, 'd5b28f34-a1c8-445c-a47c-5e8ca38383b4', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', 'owner', NULL, '2026-12-25T17:00:54Z', '2026-12-25T17:00:54Z', 2);
INSERT INTO entries VALUES (2, '878e22aa-01af-492b-9b79-2d1f4f44b768', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', 'owner', NULL, '2026-12-25T17:00:54Z', '2026-12-25T17:00:54Z', 1);
INSERT INTO entries VALUES (3, 'f8f4eca0-03b3-4d4a-99f7-7ce00e2c186c', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO entries VALUES (4, '678fc947-3920-4dd7-9d40-744f82198ea0', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO entries VALUES (5, '597f93a1-5d7f-46ff-aea0-462860c3ffde', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 2);
INSERT INTO entries VALUES (6, '58f39514-853f-4926-9da8-a7586283c288', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO entries VALUES (7, '96562af4-9a0c-4514-a14d-33e7be3eaf44', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO entries VALUES (8, '57d417bf-4092-4ef6-adab-04168378c24b', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO proposals VALUES (1, '830524c7-127c-4737-996a-fa75a21077dc', 1, 'add', 'caller', 'undone', 'e282c2fda072210c8ae0a2cea215e08da0599c6446d872d615909b026273c391', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', '597f93a1-5d7f-46ff-aea0-462860c3ffde', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 4);
INSERT INTO proposals VALUES (2, '4e01ea7e-eca9-4ad4-879a-0f5fcfadf2cd', 1, 'add', 'caller', 'rejected', 'b17279758e4c09068949d758b3765419e8e84c6588dff11bc55aa7203a4ddfb8', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 2);
INSERT INTO proposals VALUES (3, '8ab6cdbe-0d81-4956-8c34-605d60022c7b', 1, 'add', 'caller', 'pending', '6175501f69d06d707783ce0e1d3ee81f5365099364a68b9cf8aa123a61d9e2b7', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO goals VALUES (1, '57959c9e-3c19-4bdd-9d6f-c299460f61d1', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 49, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-25T17:00:56Z', NULL, '["878e22aa-01af-492b-9b79-2d1f4f44b768"]', NULL, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:56Z', 10);
INSERT INTO goals VALUES (2, '4a5ef82d-2255-41c7-8c76-fa0d843b5a45', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 51, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 2);
INSERT INTO goals VALUES (3, '399069a3-e5ba-44fd-be40-93ca3d854da7', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-25T17:00:56Z', NULL, NULL, '2026-12-25T17:00:56Z', 56, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 2);
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, '1e235ba7-661e-42bd-bf3c-bb0570f36dd6', 2, 'day:2026-12-25', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO credits VALUES (2, '64db8b25-4638-44a8-99a2-5296bba6ccbb', 2, 'goal:57959c9e-3c19-4bdd-9d6f-c299460f61d1', 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 49);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 51);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 56);
INSERT INTO requirements VALUES (1, '6685c6b9-40aa-48d0-a578-da75d3e489fb', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO requirements VALUES (2, 'cfc02553-6b47-4e3c-b847-331ebbe21458', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO requirements VALUES (3, 'c4f50f30-4ee5-42bb-ae05-9003b80a152c', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '["bca0d9c620b6ab763191a169d29b1739"]', NULL, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 4);
INSERT INTO requirements VALUES (4, 'f4f618cd-679f-4c95-9c11-7d601c17f0fd', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 32, NULL, NULL, NULL, 1, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 3);
INSERT INTO requirements VALUES (5, '96fb2b9c-c335-4deb-8b31-cb6c162512a4', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 2);
INSERT INTO requirements VALUES (6, '5420fd05-d8b2-472e-99c4-21196bc198f4', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 1);
INSERT INTO requirements VALUES (7, '4ea41950-7a5f-420e-b68d-ff944ba91476', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, '352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', NULL, NULL, 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 2);
INSERT INTO questions VALUES (1, '8c3b3488-5843-45a5-b01d-f45c37cb8add', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO questions VALUES (2, '69c5be27-61ca-415b-8060-822672b31572', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO questions VALUES (3, '09060c37-76dd-44b7-a316-d6f439cf19e5', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 2);
INSERT INTO questions VALUES (4, '80ea397b-5366-4e11-b654-748806052560', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 1);
INSERT INTO questions VALUES (5, '80ad80c4-617b-45ca-8d4f-489bf46dfc67', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 1);
INSERT INTO questions VALUES (6, 'ff5a947d-a5e1-428b-9a6b-ed3c0077c9e7', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 1);
INSERT INTO questions VALUES (7, '68c62419-4d21-4d41-9a65-2d6f959255fe', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 1);
INSERT INTO acknowledgements VALUES (1, 'b0cbd8e6-b943-482d-aed6-38dd92e0da4c', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO acknowledgements VALUES (2, '5603dae7-e8d8-48da-96bb-66ac51da12c0', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 1);
INSERT INTO waivers VALUES (1, 'c099c659-8890-40d4-b222-62f60462c27e', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO waivers VALUES (2, '036f3331-6362-435e-a62f-d30daca13b0e', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO waivers VALUES (3, 'e88538da-1895-4817-aabe-5d9215ee14f0', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO work VALUES (1, '48411081-fe3a-4c12-ac5d-d893735c5c74', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 41, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 5);
INSERT INTO work VALUES (2, 'c7801b78-1481-4776-b654-7755ef4503b1', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 42, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 3);
INSERT INTO work VALUES (3, '76c8b02e-b9a2-41ee-a8a3-f976ef1f70e2', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 2);
INSERT INTO work VALUES (4, '1159c241-5d4b-464d-b1e4-417308bfd766', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 1);
INSERT INTO failures VALUES (1, '2d82b59e-d648-4d05-a6cb-06f38e3e783d', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 2);
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, '780c90d4-32b0-4dcf-a91a-3ba2523d8176', 3, 36, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.01, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, '[]', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO evidence VALUES (2, 'f052cbbd-5704-4730-aae7-9c0d8180cb3f', 3, 45, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.01, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, '["48411081-fe3a-4c12-ac5d-d893735c5c74", "780c90d4-32b0-4dcf-a91a-3ba2523d8176", "c7801b78-1481-4776-b654-7755ef4503b1"]', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO evidence VALUES (3, '3c06e85e-b53c-476e-81fa-4a16022027ec', 4, 46, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["48411081-fe3a-4c12-ac5d-d893735c5c74", "699f6903-4104-4dbc-bb6a-7ac79f12350e", "c7801b78-1481-4776-b654-7755ef4503b1"]', 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 1);
INSERT INTO evidence VALUES (4, '77fc5a0a-bca2-45e3-b3a6-e916d4806646', 7, 56, 'reported', 'verified', 'test', '1 passed', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 'owner', NULL, '2026-12-25T17:00:56Z', '2026-12-25T17:00:56Z', 1);
INSERT INTO solutions VALUES (1, 'a9cb43ee-e0fb-41c3-9a9d-b2360265c43a', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-25T17:00:55Z', '2026-12-25T17:00:55Z', 1);
INSERT INTO search_documents VALUES (2, 'entry', 2, 1, '77d62f945528c55aacc542363b8eaa7a', 3, NULL);
INSERT INTO search_documents VALUES (3, 'entry', 3, 1, 'f6aa85d2085807e352bce7f2bf24930e', 4, NULL);
INSERT INTO search_documents VALUES (4, 'entry', 4, 1, '76924238cbfdaf57eb23013f2dbaa61f', 5, NULL);
INSERT INTO search_documents VALUES (6, 'goal', 1, 1, '2aba0e9f21c315d19328275c58bdeef1', 16, NULL);
INSERT INTO search_documents VALUES (7, 'entry', 6, 1, '817afc8ebc07872bdab46668fc155152', 14, NULL);
INSERT INTO search_documents VALUES (8, 'entry', 7, 1, 'a439ec84f31a699cdd25195ab7fcca36', 15, NULL);
INSERT INTO search_documents VALUES (9, 'failure', 1, 1, 'f57aac45359f7a17c790ae85d243eb35', 18, NULL);
INSERT INTO search_documents VALUES (10, 'entry', 8, 1, 'fe85dbd1c0cccedcdb8fd60c826210e4', 19, NULL);
INSERT INTO search_documents VALUES (11, 'goal', 2, 1, 'b55246ce3ff8ffbaf2a7c8455ac46d14', 20, NULL);
INSERT INTO search_documents VALUES (12, 'goal', 3, 1, '521819d110837a6ad3c88f404c2aeac6', 21, NULL);
INSERT INTO search_state VALUES (21, 10);
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (2, '', '', 'billing uses postgres 缓存 缓 存 café', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (3, '', 'cards', 'never log card numbers', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (4, 'invoices', 'billing', 'invoices follow k2 and nowhere', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (6, 'rate limit the public api', '', 'no client can starve another the public api billing the limit is 100 the readme gives the limit', 'g1 g2');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (7, '', '', 'exception to principle k3 for g1 rate limit the public api no cards are involved', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (8, '', '', 'amended c2 of g1 rate limit the public api clearer', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (9, '', '', 'redis times out under load raised the pool size', 'f1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (10, '', '', 'accepted a change to the check of c1 of g1 rate limit the public api bursts are gone', 'e1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (11, 'cache prices', '', '', 'g1');
INSERT INTO search_text (rowid, "title", "tags", "body", "scope") VALUES (12, 'keep the limit', '', 'one client cannot starve the others the public api the limit is 100', 'g1');
INSERT INTO alembic_version VALUES ('0007');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('projects', 2);
INSERT INTO sqlite_sequence VALUES ('events', 56);
INSERT INTO sqlite_sequence VALUES ('entries', 8);
INSERT INTO sqlite_sequence VALUES ('search_documents', 12);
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
CREATE INDEX ix_entries_superseded_by_id ON entries (superseded_by_id);
CREATE INDEX ix_entries_project_id ON entries (project_id);
CREATE INDEX ix_entries_title_key ON entries (title_key);
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
CREATE INDEX ix_entries_digest ON entries (digest);
CREATE INDEX ix_proposals_status ON proposals (status);
CREATE INDEX ix_proposals_key ON proposals ("key");
CREATE INDEX ix_goals_status_active_seq ON goals (status, active_seq);
CREATE INDEX ix_links_target ON links (target);
CREATE INDEX ix_goal_projects_project_id ON goal_projects (project_id);
CREATE INDEX ix_goal_worktrees_worktree_seq ON goal_worktrees (worktree, seq);
CREATE INDEX ix_waivers_goal_id ON waivers (goal_id);
CREATE INDEX ix_work_goal_id ON work (goal_id);
CREATE INDEX ix_work_status_project_id ON work (status, project_id);
CREATE INDEX ix_failures_project_id ON failures (project_id);
CREATE INDEX ix_failures_goal_id ON failures (goal_id);
CREATE INDEX ix_evidence_requirement_id ON evidence (requirement_id);
CREATE INDEX ix_solutions_failure_id ON solutions (failure_id);
CREATE INDEX search_documents_seq ON search_documents (seq);
CREATE INDEX search_documents_project ON search_documents (project_id, kind);
CREATE INDEX search_documents_expiry ON search_documents (expires_at) WHERE expires_at IS NOT NULL;
COMMIT;
