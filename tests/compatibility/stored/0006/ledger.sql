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
INSERT INTO projects VALUES (1, '70d8f7a9-8210-4102-ac0b-1a9a9bae8178', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '2934413', 0, 'owner', NULL, '2026-12-25T15:53:14Z', '2026-12-25T15:53:14Z', 1);
INSERT INTO projects VALUES (2, '6a182227-6c9e-4c47-92d1-cad47a99deeb', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO events VALUES (1, 'd3f49920-62fd-4da2-8005-0fa5c9572495', '2026-12-25T15:53:14Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, '709ae422-d6da-4622-bb5e-9c883c3bd2cd', '2026-12-25T15:53:14Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, 'f3de04e9-aa5b-40cd-a313-694fa1080f51', '2026-12-25T15:53:15Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (4, 'bc57aab4-30e2-487b-93b2-2024f8b7cff6', '2026-12-25T15:53:15Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (5, '5ac04d44-518d-46bf-8e83-88ae3015a50e', '2026-12-25T15:53:15Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (6, '8d64a1d2-ba62-4e0f-a305-1602221a43cc', '2026-12-25T15:53:15Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (7, '5257eab0-fc46-4ea7-b69b-c1c3dac53a79', '2026-12-25T15:53:15Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (8, '78ad76c8-faba-42a5-a7a7-13caabb8d4fb', '2026-12-25T15:53:15Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (9, '6dc089dd-5723-4f55-b3bc-f41cdabb4975', '2026-12-25T15:53:15Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, 'fb713fba-08d1-439e-8ea5-7365af543fa5', '2026-12-25T15:53:15Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, '6a09663f-183e-4bf1-b6d7-07a5aceb6543', '2026-12-25T15:53:15Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (12, '8e02ba3a-9c03-4fed-83ba-256a5ece0e0d', '2026-12-25T15:53:15Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (13, 'e49e5949-ba5a-438b-8457-3f156c235744', '2026-12-25T15:53:15Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, '85f51af4-8ab8-4fce-b2f0-0d929157b127', '2026-12-25T15:53:15Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, 'c0a70d79-a652-46e9-8992-d3506ca4ee47', '2026-12-25T15:53:15Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, '34ee1834-6a11-4d03-a186-e0504199527f', '2026-12-25T15:53:15Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (17, 'f791629f-4d35-42ea-a01a-1262214c4d6c', '2026-12-25T15:53:15Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (18, 'e317f066-306a-47cb-9f8d-0b2d06433a67', '2026-12-25T15:53:15Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (19, '9f2145fd-4dc8-47e5-94f1-55f8ddb1bdc1', '2026-12-25T15:53:15Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (20, '0ec47bf7-fc05-4300-8e60-a93b0ac1c253', '2026-12-25T15:53:15Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (21, 'fb8b8a77-94ec-4842-9516-3886b0f3982a', '2026-12-25T15:53:15Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '550a4ce2-d69a-42e1-bb95-a132c580db53', '2026-12-25T15:53:15Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, '13b9181b-4c78-46a0-8b21-b084494b66e9', '2026-12-25T15:53:15Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, 'a3535622-d744-41e8-a85a-0d1f2cdaa9f8', '2026-12-25T15:53:15Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (25, '1e73c71a-8ad1-46a2-a5b7-7f0d5067e2c5', '2026-12-25T15:53:15Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (26, 'db76ca63-fa2e-4fd3-bb12-361745c67036', '2026-12-25T15:53:15Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (27, '90679dfd-b1cd-4f19-8c97-df550b8cce13', '2026-12-25T15:53:15Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (28, 'a9503873-de55-4d59-9c34-1060f740093b', '2026-12-25T15:53:15Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (29, '2f533408-0740-459b-9fe4-3c5544365fe8', '2026-12-25T15:53:15Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (30, '6793ac64-d985-4ba3-8044-e01384a522cb', '2026-12-25T15:53:15Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (31, '0de10046-9b22-441e-b582-88e836bc98af', '2026-12-25T15:53:15Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (32, 'dc1f8331-ec4e-48cd-ae41-4580d03e6f43', '2026-12-25T15:53:15Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (33, 'f88c3c78-7d79-4250-90fb-e8b331e58563', '2026-12-25T15:53:15Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (34, '15544af4-d3d0-430d-b82e-d8128735e429', '2026-12-25T15:53:15Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (35, '9d9321e6-8acb-47a6-9264-dab75baa6a09', '2026-12-25T15:53:15Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (36, '206f074d-338c-4673-af45-1c2c6cdb00aa', '2026-12-25T15:53:16Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (37, '9aea0941-7413-4030-97ab-a6e28e7c1a56', '2026-12-25T15:53:16Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (38, 'd5b1e67d-5adc-44f8-9265-7de879bbe5e1', '2026-12-25T15:53:16Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (39, 'b5709a85-12ce-4151-aa76-fb5869e10991', '2026-12-25T15:53:16Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (40, '19039188-dadc-4bcb-bd12-06b34a765814', '2026-12-25T15:53:16Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (41, '4ee653b4-365f-44e5-aba0-2b31f9d6a0a9', '2026-12-25T15:53:16Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (42, '228496be-6dd4-420a-b211-1094d200b555', '2026-12-25T15:53:16Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, 'c0f721cb-3c10-41ed-9412-24c24d65df92', '2026-12-25T15:53:16Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (44, '3df575db-2e58-4aa8-8470-6b0afc916bab', '2026-12-25T15:53:16Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (45, '0eff8d4c-29a1-4677-baf1-dbe0a13027ae', '2026-12-25T15:53:16Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (46, '6bc8e385-bc26-40f7-aeb3-871f5260b191', '2026-12-25T15:53:16Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (47, '4609713d-bbe2-4b92-a5ca-e355a57e2818', '2026-12-25T15:53:16Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (48, '65d28ce6-9cd8-41d0-87ee-86e992567d36', '2026-12-25T15:53:16Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (49, '42f28d1d-dd09-4efa-98de-97b0b0f3d9b8', '2026-12-25T15:53:16Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (50, '17ffa3ba-04ac-4785-93f9-337ad255a69d', '2026-12-25T15:53:16Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (51, 'c3fdb1bc-a7de-4e9c-a2c5-43b026d011fa', '2026-12-25T15:53:16Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (52, '8dc42257-82c3-4aa1-9112-6563e521cb9e', '2026-12-25T15:53:16Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (53, 'fce9a293-8416-4009-a45b-b2c813ec5335', '2026-12-25T15:53:16Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (54, 'cbfca580-5fa3-45c4-a030-9cc113547fa1', '2026-12-25T15:53:16Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (55, '4c3c276f-d409-42be-b144-5aa5a651960e', '2026-12-25T15:53:16Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO entries VALUES (1, '8b7d627f-336f-4076-81b4-f7e7eb5e51fd', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', 'owner', NULL, '2026-12-25T15:53:14Z', '2026-12-25T15:53:15Z', 2);
INSERT INTO entries VALUES (2, '81bd0eef-750c-4670-bb28-427781c6575e', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO entries VALUES (3, 'acfef6dc-76af-47d4-9cc8-3094d017965b', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO entries VALUES (4, '40c79162-bca4-4ca6-9cde-87b31e01c1bc', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO entries VALUES (5, '66468669-3239-4327-83a8-1f67ca7f50d5', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 2);
INSERT INTO entries VALUES (6, '0bfc4602-7e32-4053-903e-a9a04130ae8c', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO entries VALUES (7, '3bb07416-c915-4efd-b5ba-6ee21d5133f2', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO entries VALUES (8, 'e82668ae-66dc-4ea1-bdab-1c50b0ab87d8', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO proposals VALUES (1, 'da207518-0d3c-45cc-9c84-503a97b19b04', 1, 'add', 'caller', 'undone', '185ea25175ed3ec33a781d83ee3073dd163d0ef583d790d36773b0f70af4026c', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', '66468669-3239-4327-83a8-1f67ca7f50d5', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 4);
INSERT INTO proposals VALUES (2, '26c7166c-9d42-489e-918a-cfebdbffecce', 1, 'add', 'caller', 'rejected', '239c4faac2c48785dbeed6835d9a069e6de2a9f7a34b34322199b73cd0607df1', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 2);
INSERT INTO proposals VALUES (3, '7d1b0903-f4e8-481c-ba67-5a4c10193283', 1, 'add', 'caller', 'pending', '5372b4c0d97459718d5d514a949153003de5990efad87aec05768e5cd7f8b6c0', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO goals VALUES (1, '74326683-3e85-4367-bace-b032abc8c752', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 49, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-25T15:53:16Z', NULL, '["81bd0eef-750c-4670-bb28-427781c6575e"]', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:16Z', 10);
INSERT INTO goals VALUES (2, 'a1092620-e38e-4e4b-ad74-46388c18ba92', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 51, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 2);
INSERT INTO goals VALUES (3, '8b146735-5994-4976-a873-e945c64b8636', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-25T15:53:16Z', NULL, NULL, '2026-12-25T15:53:16Z', 55, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 2);
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, 'f6189510-06b5-4f41-ba55-ac4e69523740', 2, 'day:2026-12-25', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO credits VALUES (2, '86cb5621-b0bc-4da6-871e-3b2a624150ab', 2, 'goal:74326683-3e85-4367-bace-b032abc8c752', 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 49);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 51);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 55);
INSERT INTO requirements VALUES (1, '1325da32-d4eb-47de-afb8-fcbc205f9b8b', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO requirements VALUES (2, 'b65ade10-40e2-4939-a7af-9042936d577f', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO requirements VALUES (3, '6d3d77c7-f087-4ead-b67f-96cbbcd0af8a', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '["bca0d9c620b6ab763191a169d29b1739"]', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:16Z', 4);
INSERT INTO requirements VALUES (4, '35426d03-8cf3-49da-9e9b-061e1c0eab13', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 32, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 3);
INSERT INTO requirements VALUES (5, '2d84103a-1423-4080-9402-d6c83bba2457', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 2);
INSERT INTO requirements VALUES (6, '02d934f4-f488-472c-92c3-2b284d497917', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO requirements VALUES (7, 'e0e0fadd-af8c-4335-bca2-17e782974ac8', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, '352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 2);
INSERT INTO questions VALUES (1, 'b2217522-a4d2-41d3-8225-b75b48b7f04f', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO questions VALUES (2, '3624926f-340f-4c9b-8dab-15bdff8b0b3e', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO questions VALUES (3, 'a88158d6-ed65-4926-abfa-0561c451c590', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 2);
INSERT INTO questions VALUES (4, '3ff92352-af7b-4863-bffc-14c09f971c75', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO questions VALUES (5, 'a9c93436-de60-461f-b994-b23e2cee7220', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO questions VALUES (6, '35397c62-43c0-4572-a3df-3cf997dd6838', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO questions VALUES (7, '0272f920-fcae-4f9b-9bbe-53d91d573d9e', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO acknowledgements VALUES (1, '8e850a41-ab66-4c30-9e31-a0869707eb6c', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO acknowledgements VALUES (2, 'e0f0f7d8-73c8-4581-a026-510950758921', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO waivers VALUES (1, '1a408ac2-bad2-47c7-a83f-a6c72c983204', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO waivers VALUES (2, 'ceef132f-2aab-4a93-af18-41f70d190886', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 1);
INSERT INTO waivers VALUES (3, 'fe1b9d61-1ba5-4ef2-9367-f5ac67f95134', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO work VALUES (1, '9fe29f7a-198e-4da0-b0b7-72af2c4c7834', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 41, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:16Z', 5);
INSERT INTO work VALUES (2, 'd01bf9cd-7bb5-4145-a9ca-f138b77bdc63', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 42, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:16Z', 3);
INSERT INTO work VALUES (3, 'e250bede-f5a7-40c1-9eff-7dc60d1094e4', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, 'owner', NULL, '2026-12-25T15:53:15Z', '2026-12-25T15:53:15Z', 2);
INSERT INTO work VALUES (4, 'b55ded5a-ea89-419d-b651-81150602affc', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO failures VALUES (1, 'd71a2b62-e020-47da-97ac-ea4155d1c8c5', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 2);
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, 'b8e68e1d-a3be-41b3-95b8-c03e7a5a90b6', 3, 36, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.01, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO evidence VALUES (2, '85957a94-9391-4c84-aa15-4331da346121', 3, 45, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.01, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO evidence VALUES (3, 'a19c4b4a-263b-452d-bbf9-b9d504ad4d17', 4, 46, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
INSERT INTO solutions VALUES (1, '07b0226c-8abc-4bd0-b39b-abdf58c022a0', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-25T15:53:16Z', '2026-12-25T15:53:16Z', 1);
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
CREATE INDEX ix_events_project_id ON events (project_id);
CREATE INDEX ix_events_goal_id ON events (goal_id);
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
