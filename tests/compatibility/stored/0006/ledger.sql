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
INSERT INTO projects VALUES (1, 'f6e3441f-69a7-4021-858f-eeda5a9200d0', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '2581162', 0, 'owner', NULL, '2026-12-25T14:21:17Z', '2026-12-25T14:21:17Z', 1);
INSERT INTO projects VALUES (2, 'ed56fd9c-dc4e-4d76-a8d0-65841a367810', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-25T14:21:19Z', '2026-12-25T14:21:19Z', 1);
INSERT INTO events VALUES (1, 'b80de6bb-8a6e-4aad-8e69-4176a618037d', '2026-12-25T14:21:17Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, 'af1dc6f1-c890-4dd8-8a2b-96c9704eb1d2', '2026-12-25T14:21:17Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, '86e6d585-f7a3-4dae-9685-01c9005a1a4a', '2026-12-25T14:21:17Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (4, 'a003ab4e-d255-4634-b255-35f6e776bfc0', '2026-12-25T14:21:17Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (5, 'cd45ecda-bed8-405f-8b45-076c359d043b', '2026-12-25T14:21:18Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (6, '30918165-e676-4c25-9fdb-6203291d9bb2', '2026-12-25T14:21:18Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (7, 'b57918b0-75af-4637-aab4-ea8980e84de2', '2026-12-25T14:21:18Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (8, 'a3d4a6bc-3d1a-4401-8a9b-0cd51dcac599', '2026-12-25T14:21:18Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (9, '2740c713-5a66-450a-9c22-ffbf1e6c4aa0', '2026-12-25T14:21:18Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, '4dc1d87b-c311-46e2-8241-2ce2232bcff8', '2026-12-25T14:21:18Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, '821ccae8-8acc-4158-8610-cc539cf40fe0', '2026-12-25T14:21:18Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (12, 'aa7ef360-2595-41e1-81db-edd894657318', '2026-12-25T14:21:18Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (13, 'f5b6098e-12e4-464c-99d9-f86b74f60e8a', '2026-12-25T14:21:19Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, '92449523-06b5-4863-94bd-56ab7fafa091', '2026-12-25T14:21:19Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, '40cb9079-a59c-4ad9-89e1-1f4c5872126c', '2026-12-25T14:21:19Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, '2993a29d-2a55-44bc-bb66-d005fd4a9d3c', '2026-12-25T14:21:20Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (17, '7833038a-bdb4-4c1e-b84e-6cbeb41ed096', '2026-12-25T14:21:20Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (18, '83a346a3-d259-4b4c-877c-0c45d9e11141', '2026-12-25T14:21:21Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (19, 'be548251-b12f-461a-863b-4e10fb9f1016', '2026-12-25T14:21:21Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (20, 'a60f8bd5-0ca9-45b6-99c2-7d869c75cb30', '2026-12-25T14:21:21Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (21, 'dcbae333-79e0-457f-bfb7-ace34a0e1833', '2026-12-25T14:21:21Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '0f4b36c1-d074-4e45-b515-bbd2cfa08393', '2026-12-25T14:21:21Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, '98a2a527-a51c-4181-af34-36652fc6219f', '2026-12-25T14:21:22Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, '6575b81e-d544-403b-b46b-d5290a972308', '2026-12-25T14:21:22Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (25, 'f506e7fa-e4a5-40a4-9c76-7249daf1d817', '2026-12-25T14:21:22Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (26, '0c1cc2ec-a0c8-4da0-9f33-f9721dcf4e7b', '2026-12-25T14:21:22Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (27, '784cb3b6-d680-404d-9211-ac38f6630a65', '2026-12-25T14:21:22Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (28, 'ac98417f-0663-460f-9180-ca015fc56ee2', '2026-12-25T14:21:23Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (29, '96c250e8-b1b0-416b-9317-73c29c0485c6', '2026-12-25T14:21:23Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (30, '20bd2c0c-d0de-4f3b-93fa-9f06eefdfe43', '2026-12-25T14:21:23Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (31, 'e117e897-b878-4458-9b62-076e4493d04c', '2026-12-25T14:21:23Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (32, '32e7c3cf-0f51-43e8-9a75-10b129d830df', '2026-12-25T14:21:23Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (33, 'd2749904-3fc6-4396-b37f-f2a3b03a0189', '2026-12-25T14:21:23Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (34, 'f0574bf6-c449-4293-a3e9-b3f547d58225', '2026-12-25T14:21:23Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (35, '7db7102e-6e2d-41d5-a102-e0786a83eb76', '2026-12-25T14:21:23Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (36, 'ccd497d9-398c-4677-aeb6-8b3eae4974a9', '2026-12-25T14:21:24Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (37, '0cd54d34-838e-4c05-9b43-487bd2164eca', '2026-12-25T14:21:24Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (38, '1395f35f-4fb5-438a-88c4-146884d79ac1', '2026-12-25T14:21:24Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (39, 'c303009d-ec2a-4539-9785-89fd63e2f4f3', '2026-12-25T14:21:24Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (40, 'd56955b9-7b9e-4199-bea4-1c15753e6576', '2026-12-25T14:21:24Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (41, '216ad198-b59b-42d2-90c2-7620916168f6', '2026-12-25T14:21:25Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (42, '3e93f61e-a80f-4510-be1d-7ff84ecfcdaa', '2026-12-25T14:21:25Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, '9ca62d3b-c9a3-4a87-b59e-a342c9f4b5d2', '2026-12-25T14:21:25Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (44, 'afc37bf2-e1e3-4f0f-a20d-676c3c66190e', '2026-12-25T14:21:25Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (45, '4469e2f9-a254-45de-8995-bca37642255f', '2026-12-25T14:21:25Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (46, '7a237917-a39a-48cd-ad21-6d453070d141', '2026-12-25T14:21:26Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (47, 'db56e3e4-5020-4042-b000-5fb6c85a3d05', '2026-12-25T14:21:26Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (48, '7292acf5-05ad-4ad8-b7d4-524ec6c1ece1', '2026-12-25T14:21:26Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (49, '73e1ae5d-3d4f-4a7f-b2ef-922f8ddae910', '2026-12-25T14:21:26Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (50, 'b04d69c2-8d80-4be1-bac3-9ccb01815949', '2026-12-25T14:21:27Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (51, '5846ec71-adaf-436a-9951-77cd2fb18939', '2026-12-25T14:21:27Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (52, '021ac4ec-7cbb-4cb5-9407-72df285219af', '2026-12-25T14:21:27Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (53, 'afb4fb8a-cf75-447a-b550-2f0159cf6edc', '2026-12-25T14:21:27Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (54, 'a76a5749-fb65-4236-818d-d346c7ca1d8d', '2026-12-25T14:21:27Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (55, 'ed21e71e-c74c-41d3-9aa7-94c501d0109b', '2026-12-25T14:21:27Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('fa8c96b0d54b06dd92f6cbdee1a524cba777ff9a1c0a689ccfe0681866c9e84f', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"everything": true, "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO entries VALUES (1, 'a698c136-78fa-42e0-9a09-b7cd4b49014d', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', 'owner', NULL, '2026-12-25T14:21:17Z', '2026-12-25T14:21:17Z', 2);
INSERT INTO entries VALUES (2, '5be17a39-5597-4cd8-8b6b-cd25db1ac7ce', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', 'owner', NULL, '2026-12-25T14:21:17Z', '2026-12-25T14:21:17Z', 1);
INSERT INTO entries VALUES (3, '318aa0d7-b00c-43a2-ba5a-21f6b5a98642', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', 'owner', NULL, '2026-12-25T14:21:18Z', '2026-12-25T14:21:18Z', 1);
INSERT INTO entries VALUES (4, '7f1ce632-6740-4f77-87e5-989f6012af15', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', 'owner', NULL, '2026-12-25T14:21:18Z', '2026-12-25T14:21:18Z', 1);
INSERT INTO entries VALUES (5, '0021b79d-6ba7-4a67-a593-1516675f1070', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', 'owner', NULL, '2026-12-25T14:21:18Z', '2026-12-25T14:21:19Z', 2);
INSERT INTO entries VALUES (6, '3d3dfcc2-3115-40f3-bd7c-374897242d37', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', 'owner', NULL, '2026-12-25T14:21:22Z', '2026-12-25T14:21:22Z', 1);
INSERT INTO entries VALUES (7, '5cacb4ed-bf7d-42b0-acdf-d9b5eff5ceef', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'owner', NULL, '2026-12-25T14:21:23Z', '2026-12-25T14:21:23Z', 1);
INSERT INTO entries VALUES (8, '40294d1c-4f9f-4e69-9073-52d9bf006eb0', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'owner', NULL, '2026-12-25T14:21:25Z', '2026-12-25T14:21:25Z', 1);
INSERT INTO proposals VALUES (1, 'bc45e5c8-3fed-452d-b08c-cf41cf8eb32d', 1, 'add', 'caller', 'undone', 'f92c19c40c6bb9f23451d42be289e96fcd8671fc97a7265028a73bd1a0a172dd', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', '0021b79d-6ba7-4a67-a593-1516675f1070', 'owner', NULL, '2026-12-25T14:21:18Z', '2026-12-25T14:21:19Z', 4);
INSERT INTO proposals VALUES (2, '2c93730b-e413-4375-9367-f177763abe17', 1, 'add', 'caller', 'rejected', '92333495406157dcfb6fb9754c73e7b104bdf94e6d7474a640bc3b1eb7727455', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-25T14:21:18Z', '2026-12-25T14:21:19Z', 2);
INSERT INTO proposals VALUES (3, '7800ed0c-8aef-42d6-b023-13cd13233376', 1, 'add', 'caller', 'pending', '92d38f9f1b606f469314ad72b3b75f1b65749f2595b2b6d7cb688fbdaf1b6e1d', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-25T14:21:18Z', '2026-12-25T14:21:18Z', 1);
INSERT INTO goals VALUES (1, '8ae2fca3-63ef-4e0f-bf20-bf9e958c77ad', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-25T14:21:22Z', '2026-12-25T14:21:23Z', '2026-12-25T14:21:26Z', '2026-12-25T14:21:26Z', 49, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-25T14:21:26Z', NULL, '["5be17a39-5597-4cd8-8b6b-cd25db1ac7ce"]', 'owner', NULL, '2026-12-25T14:21:20Z', '2026-12-25T14:21:26Z', 10);
INSERT INTO goals VALUES (2, 'e9193987-095e-4b1a-8f8c-c1384e3cbb0c', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 51, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 2);
INSERT INTO goals VALUES (3, 'b393a005-bcbc-4697-b950-1e6a1541042e', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-25T14:21:27Z', NULL, NULL, '2026-12-25T14:21:27Z', 55, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 2);
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, 'b5d66e6a-5b4d-4526-a5ac-98fde44f8a85', 2, 'day:2026-12-25', 'owner', NULL, '2026-12-25T14:21:18Z', '2026-12-25T14:21:18Z', 1);
INSERT INTO credits VALUES (2, 'f1238ffa-974f-4bdc-b2c0-bdee1e503522', 2, 'goal:8ae2fca3-63ef-4e0f-bf20-bf9e958c77ad', 'owner', NULL, '2026-12-25T14:21:26Z', '2026-12-25T14:21:26Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 49);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 51);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 55);
INSERT INTO requirements VALUES (1, 'f50f4c9f-fdab-417e-9ac5-99ba53c1b816', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T14:21:20Z', '2026-12-25T14:21:20Z', 1);
INSERT INTO requirements VALUES (2, 'cdb0efc1-5425-4e65-9bf6-d42ce525a67d', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T14:21:20Z', '2026-12-25T14:21:20Z', 1);
INSERT INTO requirements VALUES (3, '74ac6f7b-ce63-4d88-b015-e45f058b0c54', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'fa8c96b0d54b06dd92f6cbdee1a524cba777ff9a1c0a689ccfe0681866c9e84f', '["bca0d9c620b6ab763191a169d29b1739"]', 'owner', NULL, '2026-12-25T14:21:20Z', '2026-12-25T14:21:25Z', 3);
INSERT INTO requirements VALUES (4, '9c5fe127-a187-4b54-bf95-e89c62aa9a19', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 32, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T14:21:21Z', '2026-12-25T14:21:23Z', 3);
INSERT INTO requirements VALUES (5, 'dbaf41ed-b72c-4273-808b-4bdf5120c883', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T14:21:21Z', '2026-12-25T14:21:21Z', 2);
INSERT INTO requirements VALUES (6, '09560e81-db55-4b82-b00d-2d0d5b24cc24', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 1);
INSERT INTO requirements VALUES (7, '5a4202e9-1e24-4784-9a3f-618c26b6847a', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'fa8c96b0d54b06dd92f6cbdee1a524cba777ff9a1c0a689ccfe0681866c9e84f', NULL, 'owner', NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 2);
INSERT INTO questions VALUES (1, 'dfc0cf64-22e2-4cf0-9942-4160c9ca9191', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-25T14:21:20Z', '2026-12-25T14:21:20Z', 1);
INSERT INTO questions VALUES (2, 'b64d09fa-1ede-438e-9072-a665c4e087f9', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-25T14:21:20Z', '2026-12-25T14:21:20Z', 1);
INSERT INTO questions VALUES (3, '3023db0a-f7c8-455e-b546-6986781664ef', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-25T14:21:22Z', '2026-12-25T14:21:22Z', 2);
INSERT INTO questions VALUES (4, 'd80cc47d-21d8-4695-9387-eef814ab1efd', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 1);
INSERT INTO questions VALUES (5, 'a55ba377-5c69-4bb2-927b-7ed1eaecee6a', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 1);
INSERT INTO questions VALUES (6, '06cfaf7e-376a-42b3-b759-120e95ff1f89', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 1);
INSERT INTO questions VALUES (7, '38e70ee9-6ba2-42d3-83a0-b83f4f61963d', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 1);
INSERT INTO acknowledgements VALUES (1, '1ff774b5-4d8e-4abd-b330-2a599e83ffac', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-25T14:21:22Z', '2026-12-25T14:21:22Z', 1);
INSERT INTO acknowledgements VALUES (2, 'b315f413-27c0-4efe-b212-fa8fba4e881f', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 1);
INSERT INTO waivers VALUES (1, 'ce59d4b1-9f9f-4298-8b90-5783e1e34792', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-25T14:21:22Z', '2026-12-25T14:21:22Z', 1);
INSERT INTO waivers VALUES (2, '14498097-4781-42b3-89fd-f02d10e865d2', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-25T14:21:23Z', '2026-12-25T14:21:23Z', 1);
INSERT INTO waivers VALUES (3, 'a11bd249-7951-4b9d-a3fb-8370f6409a78', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-25T14:21:25Z', '2026-12-25T14:21:25Z', 1);
INSERT INTO work VALUES (1, '6aa7ca67-4f7e-4e84-818c-4c59c71e8aa1', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 41, 'owner', NULL, '2026-12-25T14:21:20Z', '2026-12-25T14:21:25Z', 5);
INSERT INTO work VALUES (2, 'a2da1ff1-c9b3-4dca-b43c-2b1573420dda', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 42, 'owner', NULL, '2026-12-25T14:21:23Z', '2026-12-25T14:21:25Z', 3);
INSERT INTO work VALUES (3, '91547113-8a95-4119-8033-8e4afafde13e', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, 'owner', NULL, '2026-12-25T14:21:23Z', '2026-12-25T14:21:23Z', 2);
INSERT INTO work VALUES (4, '0ac8151d-f8f7-4c99-94ff-922b3bdf61cb', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T14:21:27Z', '2026-12-25T14:21:27Z', 1);
INSERT INTO failures VALUES (1, 'cbaba949-8dd8-4cf3-9123-bc64d63d95e2', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T14:21:24Z', '2026-12-25T14:21:24Z', 2);
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, 'f37be6c5-b93b-44f2-a855-635bf1f9e48b', 3, 36, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.07, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, 'owner', NULL, '2026-12-25T14:21:24Z', '2026-12-25T14:21:24Z', 1);
INSERT INTO evidence VALUES (2, '1830fbba-bff0-4432-99be-a40604e43864', 3, 45, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.03, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, 'owner', NULL, '2026-12-25T14:21:25Z', '2026-12-25T14:21:25Z', 1);
INSERT INTO evidence VALUES (3, '916aeca4-7e77-4b34-8740-1d0d81602e4a', 4, 46, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T14:21:26Z', '2026-12-25T14:21:26Z', 1);
INSERT INTO solutions VALUES (1, '0916e41e-78f6-4b82-a072-2e57e2ca322d', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-25T14:21:24Z', '2026-12-25T14:21:24Z', 1);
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
INSERT INTO alembic_version VALUES ('0006');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('projects', 2);
INSERT INTO sqlite_sequence VALUES ('events', 55);
INSERT INTO sqlite_sequence VALUES ('entries', 8);
INSERT INTO sqlite_sequence VALUES ('search_documents', 12);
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
CREATE INDEX ix_entries_title_key ON entries (title_key);
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
CREATE INDEX ix_entries_digest ON entries (digest);
CREATE INDEX ix_entries_project_id ON entries (project_id);
CREATE INDEX ix_entries_superseded_by_id ON entries (superseded_by_id);
CREATE INDEX ix_proposals_key ON proposals ("key");
CREATE INDEX ix_proposals_status ON proposals (status);
CREATE INDEX ix_goals_status_active_seq ON goals (status, active_seq);
CREATE INDEX ix_links_target ON links (target);
CREATE INDEX ix_goal_projects_project_id ON goal_projects (project_id);
CREATE INDEX ix_goal_worktrees_worktree_seq ON goal_worktrees (worktree, seq);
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
COMMIT;
