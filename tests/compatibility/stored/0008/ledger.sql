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
INSERT INTO projects VALUES (1, 'dbe073b8-1818-4cec-b01d-719a59158291', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '417420', 0, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1, NULL);
INSERT INTO projects VALUES (2, '0016d043-77ea-42a9-b64c-672e2c334e49', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1, NULL);
INSERT INTO events VALUES (1, 'bd6d7ee9-cb62-4293-ac85-fce1ab801c23', '2026-12-26T07:16:21Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, '476599b6-8c2c-435a-a1c2-76981292679a', '2026-12-26T07:16:21Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, '2f7264a0-0723-4954-a2ef-7f88cf75c8cc', '2026-12-26T07:16:21Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (4, 'f8954637-52b1-40ee-be3c-82ff5e22a349', '2026-12-26T07:16:21Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (5, '0b5b3471-cf8e-4619-8846-0cd71a97d3f3', '2026-12-26T07:16:21Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (6, '2420a9fa-4d7c-4bd2-8df0-147b3f132000', '2026-12-26T07:16:21Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (7, 'e83fe8fb-5546-4f14-ae22-65f2f37bd6bf', '2026-12-26T07:16:21Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (8, '4131d56c-29c5-44de-854d-cd4179b1db8c', '2026-12-26T07:16:21Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (9, 'fa9f167a-d2e0-4709-b7bc-e82f7ac41d85', '2026-12-26T07:16:21Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, 'da6e89f0-1871-4f91-b44e-5e1685520ac7', '2026-12-26T07:16:21Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, 'cf72475d-f4f8-47b0-bffe-f9ab29d3df15', '2026-12-26T07:16:21Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (12, 'ea05ec82-f76e-4757-8b35-d5137d737942', '2026-12-26T07:16:21Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (13, 'a54274c2-7283-4351-9b5a-db460368ded6', '2026-12-26T07:16:21Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, 'cf64de3e-4194-4e4c-90fc-247d35511386', '2026-12-26T07:16:21Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, '94582d18-a5ab-4c5b-8e18-d2237093f368', '2026-12-26T07:16:21Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, '812ef7e4-d8e9-4101-9b45-a0144ca2c0f5', '2026-12-26T07:16:21Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (17, 'd3ac308a-8882-47e8-aec0-eae2436ca028', '2026-12-26T07:16:21Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (18, '29099ce2-c06d-4833-81ed-13867e1e5c7d', '2026-12-26T07:16:21Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (19, '940542e2-027d-460e-8d88-b3bb4fd0cbb3', '2026-12-26T07:16:21Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (20, 'e1cd51bd-ac41-4de4-9eca-228cfb69c70d', '2026-12-26T07:16:21Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (21, 'ff29dced-4c76-402a-b228-1371c6d4ca7c', '2026-12-26T07:16:21Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '3c763042-5cad-4355-b24d-74c2a98d4a06', '2026-12-26T07:16:21Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, 'c189a0bb-75d3-4c9f-bc01-072ebf5a41cf', '2026-12-26T07:16:21Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, 'aff7f004-0c32-4a54-a52c-9aefeb10e73b', '2026-12-26T07:16:22Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (25, 'a2381153-3de8-41d0-bdc0-6e9d1f7c3c67', '2026-12-26T07:16:22Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (26, '0091128b-777e-4a8c-848a-b3fe3b5cf9d1', '2026-12-26T07:16:22Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (27, '53c9104a-8fe3-424f-9385-5d1dd3259884', '2026-12-26T07:16:22Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (28, '390063e1-1e33-44e2-8bcd-d80b7d891114', '2026-12-26T07:16:22Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (29, '5dd606d9-bb92-4393-a939-4596e518b498', '2026-12-26T07:16:22Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (30, 'e798f03c-9bf0-44e4-ac6b-6a32cd54b3d8', '2026-12-26T07:16:22Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (31, '36b21d51-729d-45a3-85c1-2f01e985e164', '2026-12-26T07:16:22Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (32, 'c93a42df-b1be-445c-a688-b156c8bd2537', '2026-12-26T07:16:22Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (33, 'afc09d5c-71a8-49a2-844d-37c91520d7e0', '2026-12-26T07:16:22Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (34, 'e3a19122-8365-4b8a-b455-972d830d16c7', '2026-12-26T07:16:22Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (35, 'f9d4ccee-7f6c-4902-8bd7-af10d9c3c2cf', '2026-12-26T07:16:22Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (36, '48f938f7-51ac-4c7e-992e-29367d787219', '2026-12-26T07:16:22Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (37, '3dff7f12-b2df-43f9-8d3f-2086596628b8', '2026-12-26T07:16:22Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (38, '166e1c91-3fd0-4a22-a600-93c09ff4a83e', '2026-12-26T07:16:22Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (39, 'b30dfdb6-b79d-4c5f-b7fe-83b04823c52c', '2026-12-26T07:16:22Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (40, '33af372e-4aaf-4567-918f-5abee3b2556f', '2026-12-26T07:16:22Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (41, '4f51e288-f248-4f74-8483-98b780041584', '2026-12-26T07:16:22Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (42, '0aca97a8-cebf-4e4d-aabb-bf648a327df8', '2026-12-26T07:16:22Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, '252c28a5-e244-4eba-81f7-19bd73120720', '2026-12-26T07:16:22Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (44, '33c9bb74-2956-41a5-a724-b323e0542de0', '2026-12-26T07:16:22Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (45, '0170fc8b-0ebd-43b8-a734-97dc650ad9f7', '2026-12-26T07:16:22Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (46, 'e6b98bee-bd0f-4ddd-9708-cd3dac41e5cc', '2026-12-26T07:16:22Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (47, 'cb2c9cfc-412b-4f9c-9580-de21e4c22b3d', '2026-12-26T07:16:22Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (48, 'e54ddce8-76c6-4eda-acc1-499d7ba9a9a9', '2026-12-26T07:16:22Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (49, '8297f3ed-4053-4693-8c69-13ef0c005c78', '2026-12-26T07:16:22Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (50, '2a4578ca-d94f-45c9-9b69-83625bc53c88', '2026-12-26T07:16:22Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (51, '639c8e18-a862-4aa8-943a-4f52716349df', '2026-12-26T07:16:22Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (52, '5da8e0c4-fb09-431d-a69b-77471aa77cfb', '2026-12-26T07:16:22Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (53, 'e38a0348-267f-499a-b8bd-0da777f52feb', '2026-12-26T07:16:22Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (54, 'd3cbdd2e-3339-47b9-bb13-e385185cda9b', '2026-12-26T07:16:22Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (55, 'fb598a01-e368-420c-bb44-b7fc0521a476', '2026-12-26T07:16:22Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (56, 'b15def1d-4086-4707-a032-aef6d9f8fb5a', '2026-12-26T07:16:22Z', 'evidence.added', 'C1', 3, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (57, '8b09e2c7-7eee-408f-b91b-837fe357207d', '2026-12-26T07:16:22Z', 'knowledge.added', 'K9', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (58, '14eca03e-9e97-40ed-a9f8-fddbe76d9d54', '2026-12-26T07:16:22Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (116, '5eed1823-b1b7-492d-9cce-eedc8c5f016c', '2026-12-26T07:16:22Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (117, '2e7dec57-5801-43e2-a5a5-16fbdb893ea7', '2026-12-26T07:16:22Z', 'ledger.imported', 'central-brain', NULL, NULL, 'owner', NULL, NULL, '{"added": 1, "updated": 1}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO entries VALUES (1, 'a06827b7-4624-4cfc-95ca-87ab67860e2d', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 2, '{"base": {"id": "4897cd89715182ab", "at": "2026-12-26T07:16:21Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "c6c6828b15cb4c42", "at": "2026-12-26T07:16:21Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["4897cd89715182ab"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (2, 'cc78bae4-a877-4f5f-aca3-009f147cf06d', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1, NULL);
INSERT INTO entries VALUES (3, 'a22ebe94-7d24-4416-b76a-be42c5fb6eb4', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1, NULL);
INSERT INTO entries VALUES (4, 'bb83e677-66f5-46ad-848e-530390d48636', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1, NULL);
INSERT INTO entries VALUES (5, 'cf67d7e9-893d-4e71-9504-a5c5caed1749', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 2, '{"base": {"id": "00bcb5045cb9e2a7", "at": "2026-12-26T07:16:21Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "61b3c2b717e54920", "at": "2026-12-26T07:16:21Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["00bcb5045cb9e2a7"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (6, 'c20f4e61-31c1-4008-acf5-a3ff56802b96', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO entries VALUES (7, '64253397-72a9-488e-b06c-a05dd3bd7a50', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO entries VALUES (8, '32476da6-f71f-42ec-9b20-97c355a79043', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO entries VALUES (9, 'ad22b5a4-783c-46ef-b2be-cf35e1da4178', 1, 'fact', 'forgotten', 'The freeze is on', '1ffa21615e9664939b3f75ebf2dc1a3431c02693b498d4456a206d068c31eb41', '[]', NULL, 'the freeze is on', NULL, 'It ended', NULL, NULL, NULL, NULL, 'The freeze is on', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 3, '{"base": {"id": "9533e4dc964d6b9b", "at": "2026-12-26T07:16:22Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "4fd2f5137ebf439f", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It never was"}}, {"id": "fc72b9c6538d451c", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It ended"}}], "replaced": ["9533e4dc964d6b9b"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO proposals VALUES (1, 'eac612c2-bc81-47d8-acdd-1a5e0cca18e1', 1, 'add', 'caller', 'undone', '4d48e46f02cdd55e95048bf469dab9c9c0088485d87adb724ca160f4ab6276e2', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', 'cf67d7e9-893d-4e71-9504-a5c5caed1749', 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 4, '{"base": {"id": "b9e74b952e120fa7", "at": "2026-12-26T07:16:21Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "38184e82beb1499f", "at": "2026-12-26T07:16:21Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["81ddc4458a4f4c1c", "9e42d5938aac4fa3", "b9e74b952e120fa7"], "overwritten": {"5f53fc6d35d9698f": 2, "bed8bfc827c779cf": 4, "bf1ed469f0af8bf5": 3}}}}');
INSERT INTO proposals VALUES (2, '121bf607-c82c-468d-a03c-2b9b1138ca47', 1, 'add', 'caller', 'rejected', 'e58206d0d3d3467da20a1555593fc2101c72be03f284015acfab74e4a09cb5d5', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 2, '{"base": {"id": "c6fcb3ee453c7452", "at": "2026-12-26T07:16:21Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "bec0c501e7844049", "at": "2026-12-26T07:16:21Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["c6fcb3ee453c7452"], "overwritten": {"5f53fc6d35d9698f": 2}}}}');
INSERT INTO proposals VALUES (3, 'c87cee62-f381-43ac-ab27-ed08d384c331', 1, 'add', 'caller', 'pending', 'ea9c2c4720f07dc3a2a37d896ccb1d4ed54a869694e072ca13e28a1d12eb36f8', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1, NULL);
INSERT INTO goals VALUES (1, '595cddd0-fdc0-4d6a-8c80-5b8eafd38303', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 49, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-26T07:16:22Z', NULL, '["cc78bae4-a877-4f5f-aca3-009f147cf06d"]', NULL, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:22Z', 10, '{"base": {"id": "bf27dddbb0f245da", "at": "2026-12-26T07:16:21Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "5583f27703194c31", "at": "2026-12-26T07:16:22Z", "revision": 9, "weight": 0, "source": "edit"}], "replaced": ["0886b4bbba9d4528", "70c0e5f3d0f346c6", "852d9c1a31584b8d", "bd85772e5da44db3", "bf27dddbb0f245da", "c31ff5c89817476b"], "overwritten": {"23a04e1ffb4bdec7": 4, "2b3e21792e05c724": 3, "6325b54b6abe331a": 9, "69e631ec75b99736": 8, "71a74ff5686e21df": 6}}, "regressed": {"latest": [{"id": "2f020b2a24344979", "at": "2026-12-26T07:16:22Z", "revision": 10, "weight": 0, "source": "edit"}], "replaced": ["bf27dddbb0f245da"], "overwritten": {"30ebd33ec2d7954e": 10}}, "objective": {"latest": [{"id": "f2a3c2db50ce4593", "at": "2026-12-26T07:16:21Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["bf27dddbb0f245da"], "overwritten": {"874caae6d311c319": 2}}, "used": {"latest": [{"id": "ad2d6e073c4e4181", "at": "2026-12-26T07:16:22Z", "revision": 7, "weight": 0, "source": "edit"}], "replaced": ["bf27dddbb0f245da"], "overwritten": {"7b5e71968fb6aedb": 7}}}}');
INSERT INTO goals VALUES (2, '0ae95806-ef9b-4c55-bdbc-52e3ad6ee9dd', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 51, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 2, '{"base": {"id": "9d6b22efa67d0c6f", "at": "2026-12-26T07:16:22Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "fe674151ca7d4969", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["9d6b22efa67d0c6f"], "overwritten": {"2b3e21792e05c724": 2}}}}');
INSERT INTO goals VALUES (3, 'a95a8e26-f665-4f63-96d4-97c67e4be790', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-26T07:16:22Z', NULL, NULL, '2026-12-26T07:16:22Z', 56, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 2, '{"base": {"id": "717253427f47a088", "at": "2026-12-26T07:16:22Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "88eba15f95c74de8", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["717253427f47a088"], "overwritten": {"2b3e21792e05c724": 2}}}}');
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, 'ae4673b9-cc55-442d-b5ec-92c9064753f0', 2, 'day:2026-12-26', 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1);
INSERT INTO credits VALUES (2, '965a6f01-95de-4b3d-9f7b-48e640641dd8', 2, 'goal:595cddd0-fdc0-4d6a-8c80-5b8eafd38303', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 49);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 51);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 56);
INSERT INTO requirements VALUES (1, 'b567296d-4841-4566-acc3-44792ca59feb', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1, NULL);
INSERT INTO requirements VALUES (2, 'c4b0d805-a536-4a6c-b1fc-cd92b0f3b09c', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1, NULL);
INSERT INTO requirements VALUES (3, 'd5bbbc01-da56-430c-a1a7-0d9c02222920', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '["bca0d9c620b6ab763191a169d29b1739"]', NULL, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:22Z', 4, '{"base": {"id": "3d54836d57c7a1bf", "at": "2026-12-26T07:16:21Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event": {"latest": [{"id": "ac6f265215454a61", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["3d54836d57c7a1bf"], "overwritten": {}}, "baseline": {"latest": [{"id": "1df32a3d5d474f26", "at": "2026-12-26T07:16:22Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["3d54836d57c7a1bf", "ac6f265215454a61"], "overwritten": {"bf1521ba3801b4bd": 4, "e6fa0de921ea13dc": 2}}, "accepted": {"latest": [{"id": "2a812202b11142e9", "at": "2026-12-26T07:16:22Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["3d54836d57c7a1bf"], "overwritten": {"1ee4e4267819a777": 3}}}}');
INSERT INTO requirements VALUES (4, '046e0d21-b874-4936-b439-440c7493c99b', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 32, NULL, NULL, NULL, 1, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:22Z', 4, '{"base": {"id": "50944aa9563445ff", "at": "2026-12-26T07:16:21Z", "revision": 1}, "fields": {"text": {"latest": [{"id": "3ff20b988d9d47e9", "at": "2026-12-26T07:16:22Z", "revision": 3, "weight": 2, "source": "edit"}], "replaced": ["05c7d1bdbf76460f", "50944aa9563445ff"], "overwritten": {"6dca4438101699ef": 3}}, "optional verify command expect cwd timeout watch guard project removed": {"latest": [{"id": "05c7d1bdbf76460f", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["50944aa9563445ff"], "overwritten": {}}, "changed_event": {"latest": [{"id": "f8c5fa3ffe9148f1", "at": "2026-12-26T07:16:22Z", "revision": 4, "weight": 2, "source": "edit"}], "replaced": ["05c7d1bdbf76460f", "50944aa9563445ff"], "overwritten": {"0d3d20e2100a8382": 4}}, "amendments": {"latest": [{"id": "3ff20b988d9d47e9", "at": "2026-12-26T07:16:22Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["50944aa9563445ff"], "overwritten": {"6bd723a435cfd3c1": 3}}}}');
INSERT INTO requirements VALUES (5, '496480b5-c7bc-4bb5-a42d-c56223da869f', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 2, '{"base": {"id": "d2844af358350c92", "at": "2026-12-26T07:16:21Z", "revision": 1}, "fields": {"removed": {"latest": [{"id": "bc83048389a94a02", "at": "2026-12-26T07:16:21Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["d2844af358350c92"], "overwritten": {"7689209b68f38845": 2}}}}');
INSERT INTO requirements VALUES (6, '952a4a8d-b394-4185-b6a6-780d8968ce1c', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO requirements VALUES (7, '301f3ace-2447-46c9-a6de-088e91c4fd0c', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, '352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', NULL, NULL, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 2, '{"base": {"id": "63050f724306be09", "at": "2026-12-26T07:16:22Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event": {"latest": [{"id": "0449250d52754d5b", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["63050f724306be09"], "overwritten": {}}, "baseline": {"latest": [{"id": "0449250d52754d5b", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["63050f724306be09"], "overwritten": {"e6fa0de921ea13dc": 2}}}}');
INSERT INTO questions VALUES (1, '18546e26-0982-4662-a3f4-c5e4f5b63b00', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1, NULL);
INSERT INTO questions VALUES (2, '8ec5304e-05aa-4dbb-8a3f-359ab5fa9fd3', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:21Z', 1, NULL);
INSERT INTO questions VALUES (3, '09a9d953-d9ee-4ba1-855f-589aab989d92', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:22Z', 2, '{"base": {"id": "4c378ab8939e88b3", "at": "2026-12-26T07:16:21Z", "revision": 1}, "fields": {"answer": {"latest": [{"id": "31052e62c9a7488f", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["4c378ab8939e88b3"], "overwritten": {"526c218c1d21b177": 2}}}}');
INSERT INTO questions VALUES (4, 'ccd12f70-5308-49ca-aacf-35d41197f62a', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO questions VALUES (5, 'b987df28-ba80-4765-8d52-92846f90e149', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO questions VALUES (6, '73b6baac-631f-4192-91d4-b9a9cec3b1ee', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO questions VALUES (7, '9efba009-1ccb-46c1-96d9-7c44d4fc3cc3', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO acknowledgements VALUES (1, 'e6eea98a-bf94-4279-9f4f-228cd8f3ff84', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO acknowledgements VALUES (2, '5f9f79f2-3eac-40f5-af19-ba5ecd044a71', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO waivers VALUES (1, '573aace0-70d9-4617-90ea-cfc0e6f59a13', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1);
INSERT INTO waivers VALUES (2, 'baaf1113-389d-468a-8ef6-bbf283a72e05', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1);
INSERT INTO waivers VALUES (3, '4cfaf34a-3e66-403a-9a70-24ce218be6d8', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1);
INSERT INTO work VALUES (1, 'e71330e6-8c55-41cf-ad2a-688d5bbdb0b3', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 41, 'owner', NULL, '2026-12-26T07:16:21Z', '2026-12-26T07:16:22Z', 5, '{"base": {"id": "914b67f3a1ca7722", "at": "2026-12-26T07:16:21Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "1b589105e60a4982", "at": "2026-12-26T07:16:22Z", "revision": 5, "weight": 0, "source": "edit"}], "replaced": ["0cc55c4ec94442ae", "48c56c4e75434807", "7f8c304800f74c3e", "914b67f3a1ca7722"], "overwritten": {"39805baf4f5cb0b6": 5, "63e7563a95e00ea7": 3, "85edbe9848cbdd1a": 4, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "48c56c4e75434807", "at": "2026-12-26T07:16:22Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["914b67f3a1ca7722"], "overwritten": {"7b83b63d38944d79": 4}}}}');
INSERT INTO work VALUES (2, '18cb11fc-5349-4071-a100-18f4af6e5c48', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 42, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 3, '{"base": {"id": "5ee266b608eccd63", "at": "2026-12-26T07:16:22Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "1d8705d901d7417d", "at": "2026-12-26T07:16:22Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["5ee266b608eccd63", "db903e717e734a04"], "overwritten": {"59bd9adcc4a26964": 3, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "db903e717e734a04", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["5ee266b608eccd63"], "overwritten": {"7b83b63d38944d79": 2}}}}');
INSERT INTO work VALUES (3, '0aee950d-3181-4cd8-88ee-fc15a03370fa', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 2, '{"base": {"id": "ce9b39a6d0542aca", "at": "2026-12-26T07:16:22Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "79bb6cd08c654108", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["ce9b39a6d0542aca"], "overwritten": {"917668d6ed43a9c0": 2}}}}');
INSERT INTO work VALUES (4, 'f58ad6d2-0673-41f3-815d-660d300db4cc', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1, NULL);
INSERT INTO failures VALUES (1, 'd23adeb1-76b6-4fc6-91c1-6e2f165ef466', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 2, '{"base": {"id": "ce2d698df7d212af", "at": "2026-12-26T07:16:22Z", "revision": 1}, "fields": {"resolved": {"latest": [{"id": "b6f0e99388b54aa1", "at": "2026-12-26T07:16:22Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["ce2d698df7d212af"], "overwritten": {"5f9b2f301ad1c1ba": 2}}}}');
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, 'ed8e42cd-3774-45b6-8a43-7d5233b41b5e', 3, 36, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.01, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, '[]', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1);
INSERT INTO evidence VALUES (2, 'e98afd97-42bc-44b1-bcde-73efe7fe1eeb', 3, 45, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.01, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, '["18cb11fc-5349-4071-a100-18f4af6e5c48", "e71330e6-8c55-41cf-ad2a-688d5bbdb0b3", "ed8e42cd-3774-45b6-8a43-7d5233b41b5e"]', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1);
INSERT INTO evidence VALUES (3, '9ae5d061-d67e-4333-ae9c-56883bb21190', 4, 46, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["18cb11fc-5349-4071-a100-18f4af6e5c48", "c93a42df-b1be-445c-a688-b156c8bd2537", "e71330e6-8c55-41cf-ad2a-688d5bbdb0b3"]', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1);
INSERT INTO evidence VALUES (4, 'f5f610e8-802d-4a05-9903-6d6d78752efa', 7, 56, 'reported', 'verified', 'test', '1 passed', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1);
INSERT INTO solutions VALUES (1, 'c8c9a21d-019e-446f-a49d-786f7d127802', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-26T07:16:22Z', '2026-12-26T07:16:22Z', 1);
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
INSERT INTO search_state VALUES (23, 10);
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
INSERT INTO alembic_version VALUES ('0008');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('projects', 2);
INSERT INTO sqlite_sequence VALUES ('events', 117);
INSERT INTO sqlite_sequence VALUES ('entries', 9);
INSERT INTO sqlite_sequence VALUES ('search_documents', 13);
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
CREATE INDEX ix_entries_superseded_by_id ON entries (superseded_by_id);
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
CREATE INDEX ix_entries_title_key ON entries (title_key);
CREATE INDEX ix_entries_digest ON entries (digest);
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
