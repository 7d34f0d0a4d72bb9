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
	amendments INTEGER, 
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
INSERT INTO projects VALUES (1, 'abd7d3d2-e3b2-4a63-a49c-9995d85d2d41', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '93831', 0, 'owner', NULL, '2026-12-25T16:44:28Z', '2026-12-25T16:44:28Z', 1);
INSERT INTO projects VALUES (2, '0fbae6aa-a9ba-483c-9887-f47e166267ed', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO events VALUES (1, 'e6ad2023-84ed-4b1a-8979-88b5cf69d759', '2026-12-25T16:44:28Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, '97d3e8bf-24f1-4a23-92f4-c2dbd79d97b1', '2026-12-25T16:44:28Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, '6189e255-5b1b-411c-91f2-7963b11ab9b2', '2026-12-25T16:44:29Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (4, '31ca6508-fe0d-4ca6-9122-feab455a1648', '2026-12-25T16:44:29Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (5, '2ac055bb-1dbc-42d9-b046-7a46e52913f0', '2026-12-25T16:44:29Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (6, '6f835cb7-bd79-4c9c-a2fd-c8db7ec33010', '2026-12-25T16:44:29Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (7, '1acf1184-e4ab-45e8-84b6-d8073c4bc4b2', '2026-12-25T16:44:29Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (8, 'e794c5ec-826b-4061-8827-dff27a155401', '2026-12-25T16:44:29Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (9, 'ebf46643-aeb3-417e-a9f0-3cad11c2ffad', '2026-12-25T16:44:29Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, 'e4635fda-23d7-44d2-a8c3-140e8cb0bf2b', '2026-12-25T16:44:29Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, '345e759c-7c8d-4496-856f-7901073ddaf3', '2026-12-25T16:44:29Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (12, '4960d825-6a05-4f32-838d-10e9d4085979', '2026-12-25T16:44:29Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (13, '1741c0d0-2f93-464e-b93b-4491832ff75d', '2026-12-25T16:44:29Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, '7ae440d4-42a4-4b8a-ac0f-3be02fd5acda', '2026-12-25T16:44:29Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, 'b74353af-aa9c-45c5-be94-b898a48aa638', '2026-12-25T16:44:29Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, '1d88b8a6-cece-45e7-9eb2-e0dacb8dd4ee', '2026-12-25T16:44:29Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (17, '995a622e-a3ae-45a2-bbe8-982f6943e7c8', '2026-12-25T16:44:29Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (18, '82bbc19c-fedf-4c26-afa9-5a4b4347f51d', '2026-12-25T16:44:29Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (19, '32f39996-bc11-46de-85ef-a4521033e8eb', '2026-12-25T16:44:29Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (20, '9089b817-2211-4a84-a8e7-afb628e79600', '2026-12-25T16:44:29Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (21, '517a889a-b9b9-4d5c-96e1-f7561304d211', '2026-12-25T16:44:29Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '9c3bfc0c-e2c1-436f-b7f7-7a0fe5d34c3d', '2026-12-25T16:44:29Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, '5f0868b5-bb35-4f4e-8adf-f9cf5249c28f', '2026-12-25T16:44:29Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, '451c7327-893d-4f1e-bd87-a3c65c04a8c2', '2026-12-25T16:44:29Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (25, 'a8cc625f-9ad0-4f53-97ef-b36d5b95b45d', '2026-12-25T16:44:29Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (26, 'bdf2bfd6-fb56-42fa-b055-554d2ecfe133', '2026-12-25T16:44:29Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (27, '7f535c82-77bd-4419-9a47-befa4b1c17c4', '2026-12-25T16:44:29Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (28, 'b2e07f06-8365-4572-beda-85617abb2f33', '2026-12-25T16:44:29Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (29, 'd6292355-498e-4040-90e2-971b04d8e3a7', '2026-12-25T16:44:29Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (30, '1a969903-b272-4142-99fd-faa3d4ac6c1c', '2026-12-25T16:44:29Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (31, '7121e605-0b14-4a5c-9a5a-47f863c11f28', '2026-12-25T16:44:29Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (32, 'a2c9f210-6121-468c-b2ca-912c43beec53', '2026-12-25T16:44:29Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (33, '2cfcd98d-cb0c-4743-bdf5-3c493f405535', '2026-12-25T16:44:29Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (34, '08559aa5-333f-4073-8d9b-8b2d0e37723f', '2026-12-25T16:44:29Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (35, '309fbdf3-18ba-4277-8f15-7bdc88eb7e21', '2026-12-25T16:44:29Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (36, 'a438077a-3426-425b-b236-e060a70178b4', '2026-12-25T16:44:29Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (37, '3a353f8a-80d5-4c4f-a1bc-e57230df28e0', '2026-12-25T16:44:29Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (38, '100cd65f-3d04-445f-8560-34a6fcf48949', '2026-12-25T16:44:29Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (39, '6a5efa22-af8f-4da5-9fba-aca77ef41828', '2026-12-25T16:44:29Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (40, 'f14f62fe-074b-4a54-8aac-06539182e952', '2026-12-25T16:44:30Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (41, '1b2c17c4-7770-42cd-95c4-6287559fbf0e', '2026-12-25T16:44:30Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (42, '4b6f6263-c8cd-4bc0-b33d-6963edfbcb08', '2026-12-25T16:44:30Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, '41e11f34-6aed-44df-930b-60aedc7e6f8a', '2026-12-25T16:44:30Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (44, '4e96c912-274b-4c3d-ab24-028f64a0f21f', '2026-12-25T16:44:30Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (45, '30c3d888-69b6-4e31-93e7-e723b03fcef8', '2026-12-25T16:44:30Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (46, '4bc419e1-0a37-4734-b804-e8b6a2ef255c', '2026-12-25T16:44:30Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (47, '70f4f150-38f7-48a3-ab71-f20a52882ecd', '2026-12-25T16:44:30Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (48, 'dcc2eafe-45c1-4859-be52-021ee9bad1b8', '2026-12-25T16:44:30Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (49, '8b747f66-3192-48a2-b02d-f4562eae391f', '2026-12-25T16:44:30Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (50, 'a231cfd0-61f6-471a-9857-86528e94adad', '2026-12-25T16:44:30Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (51, '597e51be-e11f-443c-9c17-7fac97489b2c', '2026-12-25T16:44:30Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (52, '8d9d770a-9ceb-47d2-93d0-570f63825227', '2026-12-25T16:44:30Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (53, 'd33a539a-a86e-4cb0-8586-6acedddd8066', '2026-12-25T16:44:30Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (54, '4ef367a7-8a9f-4e30-828d-ad7bee106b61', '2026-12-25T16:44:30Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (55, 'b4df8f66-505d-419c-bdeb-9be84a398a0f', '2026-12-25T16:44:30Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (56, 'c5dac297-2011-4319-b098-24878ff4bbe7', '2026-12-25T16:44:30Z', 'evidence.added', 'C1', 3, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO entries VALUES (1, 'd88330d3-1346-4eca-b7f0-f7b430cc7706', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', 'owner', NULL, '2026-12-25T16:44:28Z', '2026-12-25T16:44:29Z', 2);
INSERT INTO entries VALUES (2, '90b12a01-052a-49ba-a18f-3100cca902b8', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO entries VALUES (3, 'aa9a688f-ca32-4e88-b243-fac619ee2deb', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO entries VALUES (4, '4a20bde0-af46-40b5-adb3-d95b948f3828', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO entries VALUES (5, '126d18ba-3647-4775-864e-e670fffe2143', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 2);
INSERT INTO entries VALUES (6, 'a883c124-7eef-43e7-abd8-f0b01399d31d', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO entries VALUES (7, 'df73cf2b-f695-4b2a-b89a-733343fb94ca', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO entries VALUES (8, '92beef29-5da8-4a4b-87cc-9838a8e1ca32', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO proposals VALUES (1, '4dc67f28-2bfa-4ce3-8d20-4064da549d56', 1, 'add', 'caller', 'undone', '098fb511911be718f512ea56a9f80c964cde77ba59d4d0335f02d794b028edcc', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', '126d18ba-3647-4775-864e-e670fffe2143', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 4);
INSERT INTO proposals VALUES (2, '8726aecb-4091-4d8b-86a4-2825fb98c4da', 1, 'add', 'caller', 'rejected', '51ff248cbd670318e7da857712ef98fd6e1280925536ef773a1c1a05f8084bfb', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 2);
INSERT INTO proposals VALUES (3, '97b54b1e-8bae-495b-9517-f755d61c2fa4', 1, 'add', 'caller', 'pending', '776abd4718d10cf750ef98b861cca939b9fff18c983745e72342526c7ed35e95', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO goals VALUES (1, '6329e8ef-61bc-4893-9756-f75f3a2fe50e', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 49, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-25T16:44:30Z', NULL, '["90b12a01-052a-49ba-a18f-3100cca902b8"]', NULL, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:30Z', 10);
INSERT INTO goals VALUES (2, '10d41abf-d26b-4616-a374-bbaa6ce47e1e', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 51, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 2);
INSERT INTO goals VALUES (3, '413be62a-18d6-4482-a2ce-4bc3ccb0dd51', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-25T16:44:30Z', NULL, NULL, '2026-12-25T16:44:30Z', 56, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 2);
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, '836b7057-6989-484b-9c9d-4f08df5d2de8', 2, 'day:2026-12-25', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO credits VALUES (2, '87e3ab8a-b857-4eef-8620-3fb6d4e5e840', 2, 'goal:6329e8ef-61bc-4893-9756-f75f3a2fe50e', 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 49);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 51);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 56);
INSERT INTO requirements VALUES (1, '51b7bc44-99b6-4abe-b35e-45aa6c759b8d', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO requirements VALUES (2, 'c6918839-8398-488b-bcc6-a180b7d10680', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO requirements VALUES (3, '768bfd87-3065-4b0e-bb10-8ebd44cd209a', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '["bca0d9c620b6ab763191a169d29b1739"]', NULL, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:30Z', 4);
INSERT INTO requirements VALUES (4, '16cec67c-2272-49b8-9f38-47d9fdd348f2', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 32, NULL, NULL, NULL, 1, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 3);
INSERT INTO requirements VALUES (5, 'a74d7ecd-63d3-4be0-8393-dda71a4edca5', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 2);
INSERT INTO requirements VALUES (6, 'ca699623-8fb8-4151-a0ae-4d9dea206eb5', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO requirements VALUES (7, '8584da5f-997c-43cc-8f08-b87271f2d9c9', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, '352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', NULL, NULL, 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 2);
INSERT INTO questions VALUES (1, '96e5c48a-0963-4d7a-8551-707c4a241756', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO questions VALUES (2, '092d258a-ffab-4626-921d-f496a76a92ea', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO questions VALUES (3, '155b88db-9a3f-4d86-809a-8678a63a081d', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 2);
INSERT INTO questions VALUES (4, '4632a0fa-54f8-4636-b68a-58ff31764c4b', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO questions VALUES (5, '970be5a3-956a-4cc4-82b0-cc0c1339b0ad', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO questions VALUES (6, 'f929a525-fa8b-44e0-ae96-ba1dd91a5173', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO questions VALUES (7, '11bdad96-e5b1-4192-a851-4c536c140029', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO acknowledgements VALUES (1, '0d40b6c7-e9cc-48f8-bed8-741fa0a1a22c', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO acknowledgements VALUES (2, 'a01b9e63-4827-4a8e-bb6a-6e20ca8e44ef', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO waivers VALUES (1, '1e9bcbb0-0046-4038-851d-2c468ccd03ab', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO waivers VALUES (2, 'a582fa45-a77d-413f-8c16-962be472451d', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO waivers VALUES (3, 'df9561c5-3677-4519-b63e-fbe181e40229', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO work VALUES (1, 'c4ab7d3b-852c-4855-8d05-7cc746249fc7', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 41, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:30Z', 5);
INSERT INTO work VALUES (2, '4de72f60-78de-4cfb-a72d-e63b65d8f920', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 42, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:30Z', 3);
INSERT INTO work VALUES (3, 'c49b337c-9429-4508-9344-4bd5b873b464', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 2);
INSERT INTO work VALUES (4, '97d6f91d-6f27-4ae3-bb32-b88771ba3b19', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO failures VALUES (1, 'd810fede-394b-4ca6-be3d-6b4801a08d2b', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:30Z', 2);
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, '15646f4d-3887-4004-ae83-21e3aa799d8d', 3, 36, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.01, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, '[]', 'owner', NULL, '2026-12-25T16:44:29Z', '2026-12-25T16:44:29Z', 1);
INSERT INTO evidence VALUES (2, 'dc646644-be8e-4314-a9dd-63a2b026e7f9', 3, 45, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.01, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, '["15646f4d-3887-4004-ae83-21e3aa799d8d", "4de72f60-78de-4cfb-a72d-e63b65d8f920", "c4ab7d3b-852c-4855-8d05-7cc746249fc7"]', 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO evidence VALUES (3, '9e0be9f4-a480-42ac-8924-52cc24844d99', 4, 46, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["4de72f60-78de-4cfb-a72d-e63b65d8f920", "a2c9f210-6121-468c-b2ca-912c43beec53", "c4ab7d3b-852c-4855-8d05-7cc746249fc7"]', 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO evidence VALUES (4, '886cc650-2890-4977-9603-c2e008545f98', 7, 56, 'reported', 'verified', 'test', '1 passed', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
INSERT INTO solutions VALUES (1, 'fe4b2261-1a21-4e5c-b819-18ddb000e28f', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-25T16:44:30Z', '2026-12-25T16:44:30Z', 1);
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
CREATE INDEX ix_events_project_id ON events (project_id);
CREATE INDEX ix_events_conversation ON events (conversation);
CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE INDEX ix_entries_title_key ON entries (title_key);
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
CREATE INDEX ix_entries_project_id ON entries (project_id);
CREATE INDEX ix_entries_digest ON entries (digest);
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
