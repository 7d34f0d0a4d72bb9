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
INSERT INTO projects VALUES (1, '1f81af9c-7c22-4e7e-99e5-9739acae8c21', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '103618', 0, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO projects VALUES (2, '5396c58e-bee5-48a6-a0a0-cb8730fbe452', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO events VALUES (1, '2dcdc4e1-5fea-44f2-aae3-81f1a5f087a0', '2026-12-25T16:24:02Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, '167898d7-8781-4f2a-b225-483395b6745b', '2026-12-25T16:24:02Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, '64f75b52-0e60-40cb-8c85-530c6572f8f8', '2026-12-25T16:24:02Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (4, '353fc74d-5950-47aa-8429-9a9ab94f12e4', '2026-12-25T16:24:02Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (5, 'f93429de-3dd8-4633-b13c-b7290645d6c8', '2026-12-25T16:24:02Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (6, 'c81a3869-b108-4c40-b7c7-c72825d75d94', '2026-12-25T16:24:02Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (7, '663861b9-b6e3-4b4b-a9e4-b6ebcb67990a', '2026-12-25T16:24:02Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (8, 'd74e3558-7e2b-438d-8373-937a3010247b', '2026-12-25T16:24:02Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (9, 'b47f9413-d86e-4b62-b7c5-cc943bebef12', '2026-12-25T16:24:02Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, '8cf68edf-06fe-4b86-bba7-7e17fdb36f59', '2026-12-25T16:24:02Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, 'cb02d3fa-3ebf-4def-a62f-82217633b980', '2026-12-25T16:24:02Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (12, '4e388491-29a7-465f-8774-38c3d71ae381', '2026-12-25T16:24:02Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (13, '83ce0614-2eab-4476-8995-7eefb6f47d33', '2026-12-25T16:24:02Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, 'f16ca906-9bc8-4c44-939e-1edf177f74b9', '2026-12-25T16:24:02Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, '6e6cdb39-473a-4ebf-8c2c-0644dadc1864', '2026-12-25T16:24:02Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, 'db219f29-c8bb-42a9-8ec3-a99d38e5b63f', '2026-12-25T16:24:02Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (17, '5c2e16e7-d1c4-4054-8ff6-c0cf52740b58', '2026-12-25T16:24:02Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (18, 'cb13e0ca-fee6-48e9-a6c5-d38006244610', '2026-12-25T16:24:02Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (19, 'e391ec75-9c51-4c48-a37b-d690c01c1ced', '2026-12-25T16:24:02Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (20, 'a2ae2cb1-2124-48f0-8fc9-64464af16bf8', '2026-12-25T16:24:02Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (21, 'ebfef746-493b-4be6-984a-1c2e4daaa281', '2026-12-25T16:24:02Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '46514705-1ce4-4704-8c42-53dfb3c0c00c', '2026-12-25T16:24:02Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, 'e38fe77c-c12f-4f8a-822b-84c4ce5299db', '2026-12-25T16:24:02Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, 'ff436a53-ca8a-4569-9578-36aee49658c5', '2026-12-25T16:24:02Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (25, '77d0aa72-572c-442e-b2ff-335badfb3b7d', '2026-12-25T16:24:02Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (26, '6a1cab7c-70b8-4c9c-8edc-92c762c14d61', '2026-12-25T16:24:02Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (27, 'e2e91f6b-adc3-4af3-b64d-f4025bf05c2d', '2026-12-25T16:24:02Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (28, '4a7ac0c9-cd37-4e81-b6e3-ffb959f45e32', '2026-12-25T16:24:02Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (29, 'f914d648-4633-4a1b-8d8e-9fa5fe5a726b', '2026-12-25T16:24:02Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (30, '67930797-a894-4f88-b0af-0e9c1b5f41ab', '2026-12-25T16:24:02Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (31, '07aca004-c5dc-4b78-a188-eaa7dee0869c', '2026-12-25T16:24:02Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (32, '15472d9e-2132-4663-95d4-53037f076e0e', '2026-12-25T16:24:02Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (33, '4f2d94c2-d68d-4edd-a5c5-fdf9feb4b78c', '2026-12-25T16:24:02Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (34, '9ff71b4b-c9c4-4d77-8fdd-838cebd68230', '2026-12-25T16:24:02Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (35, '727b7a52-61e1-419d-b51c-7e6f44892039', '2026-12-25T16:24:02Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (36, 'a05bb17b-d65e-44b1-8074-c6aec872a8b1', '2026-12-25T16:24:02Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (37, '23e43f50-cf09-4493-9b6e-8c1c4a8cc2c2', '2026-12-25T16:24:02Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (38, '4115c8ef-afa5-403d-b780-5562fadf5949', '2026-12-25T16:24:02Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (39, '2e284523-f790-45ca-9d1d-2b764dec34a7', '2026-12-25T16:24:02Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (40, '803e6983-8b8f-4e3a-954e-10616adb6760', '2026-12-25T16:24:02Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (41, 'd5c81fbd-4837-4f39-97c6-9c445e10361f', '2026-12-25T16:24:02Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (42, 'e04936ea-6b0d-49fa-8218-d07af51ff70b', '2026-12-25T16:24:02Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, 'bba0a93e-ada4-456b-baaf-d2e20a6c612a', '2026-12-25T16:24:02Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (44, '0485cb02-80f2-4b29-bf6b-51d077e212cc', '2026-12-25T16:24:02Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (45, '6b055911-7172-4768-b7b9-c86fa7efdb1f', '2026-12-25T16:24:02Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (46, 'cbbb77eb-34e3-494f-8f06-230bd493b38f', '2026-12-25T16:24:02Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (47, 'd0367dd7-b43d-47e8-a13b-006848d42032', '2026-12-25T16:24:02Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (48, '8c9c9096-e055-4506-a62d-8bfc23266d99', '2026-12-25T16:24:02Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (49, '76e14c8d-7cf0-4baa-845b-d1d77846cc66', '2026-12-25T16:24:03Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (50, '9a5b355b-65a1-4f55-9d7c-87e542a031a3', '2026-12-25T16:24:03Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (51, '916e3f68-0071-4778-8b20-641eeed9e68a', '2026-12-25T16:24:03Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (52, 'dd53ceb7-8f4b-435b-881b-fa04c6a1edbe', '2026-12-25T16:24:03Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (53, 'ec12990e-05a5-4e9b-be1e-6cc21bd670af', '2026-12-25T16:24:03Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (54, '110384ae-a4f7-475c-8fbc-cf975902c69a', '2026-12-25T16:24:03Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (55, 'ceb4fb72-0b8f-4c3b-8237-1572e362b46f', '2026-12-25T16:24:03Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (56, 'e7c65a31-55a4-4b86-adde-c00886908518', '2026-12-25T16:24:03Z', 'evidence.added', 'C1', 3, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO entries VALUES (1, 'c8dfd8c0-448c-430f-b72f-5cfcd75fc9e9', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 2);
INSERT INTO entries VALUES (2, 'c62a974b-6f2d-407e-8470-eaa24c595ab7', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO entries VALUES (3, '3c41d5d6-2dc5-46af-895c-83fa87c011e8', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO entries VALUES (4, 'a2ed3626-6732-4e57-a7bb-29f6392dfe3f', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO entries VALUES (5, '820101bf-5648-46ee-8306-d840cec4f82a', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 2);
INSERT INTO entries VALUES (6, 'f4bbb3e6-4365-4bb2-9795-f41c1165045c', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO entries VALUES (7, '993e3692-3454-4161-97c5-8ebb59ddd3df', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO entries VALUES (8, '136489a2-8970-434e-a63d-7302da0df308', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO proposals VALUES (1, '1ae871ff-6c32-4ce2-aefe-59529d725c52', 1, 'add', 'caller', 'undone', 'a78c496456a147b5ce154a7613d26ba6b5569e4e527bd154ce163faf8e465fe9', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', '820101bf-5648-46ee-8306-d840cec4f82a', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 4);
INSERT INTO proposals VALUES (2, '0354df0b-78de-4323-9d65-e70a6bfc1a93', 1, 'add', 'caller', 'rejected', '389993223c4ad9f95cdd1b1e5a6d84a402ce3a41bc788ba1efcbed324e9d5664', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 2);
INSERT INTO proposals VALUES (3, 'c9403950-7ad8-4f58-ab3e-bbe84b6f83c4', 1, 'add', 'caller', 'pending', '4b91dcdb48f4b7e4232e671c935de59bae42d297fd69d29f4bb007e69a2a0428', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO goals VALUES (1, 'c9bc7bd3-9bf5-4781-a289-02a16536d9da', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', '2026-12-25T16:24:03Z', 49, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-25T16:24:03Z', NULL, '["c62a974b-6f2d-407e-8470-eaa24c595ab7"]', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:03Z', 10);
INSERT INTO goals VALUES (2, '1f2a9585-c253-41f5-9f7b-ea4d01c359f1', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 51, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 2);
INSERT INTO goals VALUES (3, 'ec7eb2c6-81c0-406c-857d-04df17d29dfe', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-25T16:24:03Z', NULL, NULL, '2026-12-25T16:24:03Z', 56, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 2);
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, 'ce1a2ccf-e19e-4d9b-8607-6985ef014075', 2, 'day:2026-12-25', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO credits VALUES (2, 'e6c2fb39-912f-4af1-abd2-99657feb96b7', 2, 'goal:c9bc7bd3-9bf5-4781-a289-02a16536d9da', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 49);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 51);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 56);
INSERT INTO requirements VALUES (1, '47b26ad4-62ae-4186-921a-87ebdfd90c48', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO requirements VALUES (2, '13913952-e0ca-4fb9-90db-2682e3547c17', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO requirements VALUES (3, '105a8b5d-a311-4d06-81ac-bfbf55b92364', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '["bca0d9c620b6ab763191a169d29b1739"]', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 4);
INSERT INTO requirements VALUES (4, '55237bf2-09f8-4e12-92fa-e08c44235a83', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 32, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 3);
INSERT INTO requirements VALUES (5, 'aad3d2a4-87e9-4ffc-aa77-0d1d49194104', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 2);
INSERT INTO requirements VALUES (6, '801bdbe6-2552-4ae2-98a6-ee918fb969ea', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 1);
INSERT INTO requirements VALUES (7, 'c9b98758-683c-41ea-8be8-d4ac3295a7e7', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, '352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', NULL, 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 2);
INSERT INTO questions VALUES (1, '52acb29d-779c-4d4a-87f1-3071a0ee9905', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO questions VALUES (2, 'de7b889e-0a69-4cba-b441-c37aa11c6890', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO questions VALUES (3, '13c0e65e-503e-414d-b00b-47322d440540', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 2);
INSERT INTO questions VALUES (4, '4ce5b108-9e06-4b1c-aae4-c8eaf7f5f9d9', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 1);
INSERT INTO questions VALUES (5, '916b18d9-2856-49f4-8af1-6df5c15aa6c3', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 1);
INSERT INTO questions VALUES (6, 'cc98b71b-893e-461c-ab64-6fb298926a5f', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 1);
INSERT INTO questions VALUES (7, 'f3920a7f-7389-40a2-9ace-9cc6015c0376', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 1);
INSERT INTO acknowledgements VALUES (1, 'da76f2b8-15ba-4dac-aaae-9fcb40dc7c67', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO acknowledgements VALUES (2, '88cecc16-263c-4057-8002-28b4de474bca', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 1);
INSERT INTO waivers VALUES (1, '10675300-ce62-48e9-b8f6-ecf47fe46cb8', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO waivers VALUES (2, 'ff8a424b-5c94-4d63-8daa-f9d241582600', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO waivers VALUES (3, '6ff6392d-8835-4a25-9254-05f66ef2a0c3', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO work VALUES (1, '51bd90f6-b68c-4aad-8460-038cf9927ccf', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 41, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 5);
INSERT INTO work VALUES (2, '81037bcc-64bf-47a7-98e9-77c732fba9e1', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 42, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 3);
INSERT INTO work VALUES (3, '5b155e51-f569-4861-92d5-057714f21995', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 2);
INSERT INTO work VALUES (4, '8dba8a2c-14a9-45de-918b-97c5e749ba92', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 1);
INSERT INTO failures VALUES (1, '5972b114-01d4-4cd8-9356-b517548df2cc', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 2);
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, '337bb1cd-76e3-4f73-aaf4-5756f9a337c8', 3, 36, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.0, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO evidence VALUES (2, '46734923-9825-45db-9bff-1cf563a33fe6', 3, 45, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.0, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO evidence VALUES (3, '25356085-b1fc-4ad6-9f4d-390b60982a9f', 4, 46, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
INSERT INTO evidence VALUES (4, '6335b42d-49e7-4a0f-9e7e-0b0efc452721', 7, 56, 'reported', 'verified', 'test', '1 passed', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-25T16:24:03Z', '2026-12-25T16:24:03Z', 1);
INSERT INTO solutions VALUES (1, 'd89367bb-8add-4664-a6ef-d8028cf617ed', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-25T16:24:02Z', '2026-12-25T16:24:02Z', 1);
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
CREATE INDEX ix_entries_project_id ON entries (project_id);
CREATE INDEX ix_entries_digest ON entries (digest);
CREATE INDEX ix_entries_superseded_by_id ON entries (superseded_by_id);
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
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
