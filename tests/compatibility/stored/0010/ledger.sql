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
CREATE VIRTUAL TABLE search_text USING fts5(title, tags, body, scope, tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'");
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num));
INSERT INTO projects VALUES (1, 'cdcdb713-5341-4886-8f91-4183243c9c91', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '131438', 0, 'owner', NULL, '2026-12-29T03:30:29Z', '2026-12-29T03:30:29Z', 1, NULL);
INSERT INTO projects VALUES (2, '902fba45-def9-4777-ae88-7685bf623834', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 1, NULL);
INSERT INTO events VALUES (1, 'c16db8fb-9534-4d95-a450-4968c62120d2', '2026-12-29T03:30:29Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, '133624e0-ad05-457b-837e-4f59f04d2afd', '2026-12-29T03:30:29Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, '56c4f874-2a28-403e-b308-3f698a1c94b3', '2026-12-29T03:30:29Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (4, '2c04ffcb-3e41-4c2c-8891-4939ea460bea', '2026-12-29T03:30:29Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (5, '675c03b5-0f40-4e0d-ba95-7992ef74ab24', '2026-12-29T03:30:29Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (6, '416dd22a-2080-4036-8ad9-6c91b4edbe07', '2026-12-29T03:30:29Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (7, 'e6116a2c-35d9-4ca1-9f0e-188f7cb4261f', '2026-12-29T03:30:29Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (8, '1e9a9ab5-d841-4b5d-92c7-36f31ee1c7e5', '2026-12-29T03:30:29Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (9, '4d681f38-287b-4a83-bfe8-3fb79f157850', '2026-12-29T03:30:29Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, '440ef67f-66f5-476b-9b83-ca596d59711a', '2026-12-29T03:30:29Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, '8e4d8bee-d797-4bb7-a1d4-1fa126065a46', '2026-12-29T03:30:29Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (12, '378c5ff2-e5b5-43d9-ac93-b600a9be186c', '2026-12-29T03:30:29Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (13, 'c6cdac03-3cd5-4826-8add-5fa1d504fa76', '2026-12-29T03:30:29Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, 'e17f13b5-96e4-4209-87c4-9249742a197e', '2026-12-29T03:30:30Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, 'bc97fe4c-3f01-4f07-afe0-9cf4ffef6428', '2026-12-29T03:30:30Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, '992ecffb-70c2-437a-b463-aa68d6fd43e3', '2026-12-29T03:30:30Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (17, '7d4b3fc0-040b-469d-85ff-1ce8ff429891', '2026-12-29T03:30:30Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (18, 'f9bd7b19-7382-4a48-a3e5-a702817e871c', '2026-12-29T03:30:30Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (19, '5d2ca5a8-14df-4030-b0ac-e7cbac07bfd5', '2026-12-29T03:30:30Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (20, 'e60d6c79-0725-41f2-900a-02b04ea4f68e', '2026-12-29T03:30:30Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (21, '7e977544-fa4a-4f1e-a5d5-afbf29334008', '2026-12-29T03:30:30Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '3d842990-2bcc-460c-aa72-aba33e5b1fe5', '2026-12-29T03:30:30Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, 'e269281b-afa4-47f1-b24f-a51fabde7c7f', '2026-12-29T03:30:30Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, '1660c698-7bb7-43cd-8c1b-23f368b15e6a', '2026-12-29T03:30:30Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (25, '2aff0829-786b-41da-9bcd-8004e2e4a6e0', '2026-12-29T03:30:30Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (26, '458c2e64-89a7-401c-82d4-a326d8e75a72', '2026-12-29T03:30:30Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (27, 'd9f5a0ac-928e-4288-a530-324aa6208643', '2026-12-29T03:30:30Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (28, 'be06b320-39d1-404d-9c53-8d30a15bdb88', '2026-12-29T03:30:30Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (29, '401cffb1-b83c-4cb9-a077-2c847a8a530b', '2026-12-29T03:30:30Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (30, 'c86762b9-31b0-464e-8e35-61ca66759a60', '2026-12-29T03:30:30Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (31, '741e6291-c48e-4a83-99a9-a375e2fb21a2', '2026-12-29T03:30:30Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (32, '0369b6b4-c21b-4d88-8823-89daf339f491', '2026-12-29T03:30:30Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (33, 'f5c8fba2-d909-4591-9f3f-990df099a0f1', '2026-12-29T03:30:30Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (34, 'c631aaf4-3848-4fea-8e82-5e11ab625f02', '2026-12-29T03:30:30Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (35, '1d899c39-3f6a-4004-aa3c-e1de6090ddb7', '2026-12-29T03:30:30Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (36, '2fad87d8-7170-4ba6-8753-8d2b9a5e0c58', '2026-12-29T03:30:31Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (37, '61e5707a-d821-40b5-aeb1-98efee649a63', '2026-12-29T03:30:31Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (38, '08f064d7-83ae-4fdd-82de-0561cb2b0049', '2026-12-29T03:30:31Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (39, '57819bcf-17e1-42b6-8fa6-5448aa7aa1b6', '2026-12-29T03:30:31Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (40, 'df2d19b6-4aaf-4487-82c4-c14dd37b06c7', '2026-12-29T03:30:31Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (41, 'c27b84e2-e250-4d22-b03d-9f3c48571834', '2026-12-29T03:30:31Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (42, 'a3ebae38-1e7f-44d0-b328-8d03bcb1518f', '2026-12-29T03:30:31Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, '88f9d51e-c6f3-4ba6-bb7d-5e84e0eae954', '2026-12-29T03:30:31Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (44, '7d8ae540-ff0d-4e4e-bae5-8b71cdea11f1', '2026-12-29T03:30:31Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (45, 'dab1669d-9e4a-4df4-a72a-9d8aff994696', '2026-12-29T03:30:32Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (46, 'cdc6a7d2-6dea-46b7-97cb-d6e763f6675a', '2026-12-29T03:30:32Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (47, '10b688f7-49cb-4e0e-a9b8-192ce790a7c7', '2026-12-29T03:30:32Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (48, '166cd97e-10be-4280-b89e-f0859e52a432', '2026-12-29T03:30:32Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (49, '284232fa-3609-4479-88e2-54501054c0d4', '2026-12-29T03:30:33Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (50, 'd654f0e1-ba55-4daf-afd9-fc3d9a9a4d02', '2026-12-29T03:30:33Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (51, '09dab5ec-0d6d-4885-8b0a-2dab96294bc2', '2026-12-29T03:30:33Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (52, '0f6ee251-4bbe-4338-879e-11f5388f45d0', '2026-12-29T03:30:33Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (53, '43d6d892-2dc7-49cf-b324-1fb3c994ea6c', '2026-12-29T03:30:33Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (54, '03ef7e1c-c597-4048-b869-7c51b86e7ff3', '2026-12-29T03:30:33Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (55, '641ef575-dc2d-4d41-9cb1-3eaf44f33862', '2026-12-29T03:30:33Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (56, '2c1057b1-08de-4457-8689-6d7b575038f0', '2026-12-29T03:30:33Z', 'evidence.added', 'C1', 3, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (57, '3ce5e37c-9432-4376-a31e-ea4e3f786b58', '2026-12-29T03:30:33Z', 'knowledge.added', 'K9', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (58, '4c67027e-620a-4b99-a29c-fe6eb5fd3763', '2026-12-29T03:30:33Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (116, '9ed5de52-deba-4831-bab5-56925fb74d12', '2026-12-29T03:30:33Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (117, '1c6f0cf0-e0ef-466b-8ce6-b6b565a8da97', '2026-12-29T03:30:33Z', 'ledger.imported', 'central-brain', NULL, NULL, 'owner', NULL, NULL, '{"added": 1, "updated": 1}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"data": [], "doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "runners": ["unknown"], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('cc04c7ea1e19c5807c26597e22dcaf5d25c79c68ff127ff6d99ceedb32bda251', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"data": [], "doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "runners": ["unknown"], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO entries VALUES (1, '282ffb46-b9fe-4b9b-8bf3-68341f72cd53', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', 'owner', NULL, '2026-12-29T03:30:29Z', '2026-12-29T03:30:29Z', 2, '{"base": {"id": "c802977d32247abb", "at": "2026-12-29T03:30:29Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "d336543e02084a3d", "at": "2026-12-29T03:30:29Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["c802977d32247abb"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (2, '8bf479fb-bd95-44a3-b511-6fde9e7f6520', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', 'owner', NULL, '2026-12-29T03:30:29Z', '2026-12-29T03:30:29Z', 1, NULL);
INSERT INTO entries VALUES (3, '629165d6-23f4-49f8-9565-6f0c781e41f0', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', 'owner', NULL, '2026-12-29T03:30:29Z', '2026-12-29T03:30:29Z', 1, NULL);
INSERT INTO entries VALUES (4, '8c3219dd-4881-4cfa-840d-dab340983e2c', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', 'owner', NULL, '2026-12-29T03:30:29Z', '2026-12-29T03:30:29Z', 1, NULL);
INSERT INTO entries VALUES (5, '9771af28-4b3a-4b6e-9898-63d6773f8e6b', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', 'owner', NULL, '2026-12-29T03:30:29Z', '2026-12-29T03:30:29Z', 2, '{"base": {"id": "ee0842c76331745b", "at": "2026-12-29T03:30:29Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "3918f50434c047f3", "at": "2026-12-29T03:30:29Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["ee0842c76331745b"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (6, '0515de38-418e-4c43-88bb-180a023242b7', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 1, NULL);
INSERT INTO entries VALUES (7, '695eb006-1833-4a3e-9769-035ad9bdee7c', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 1, NULL);
INSERT INTO entries VALUES (8, '2e5fa26c-e19c-4c55-ac87-8fb1e5e32c1d', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'owner', NULL, '2026-12-29T03:30:31Z', '2026-12-29T03:30:31Z', 1, NULL);
INSERT INTO entries VALUES (9, 'f751fe8e-9638-433c-98d6-a59dcd25fedc', 1, 'fact', 'forgotten', 'The freeze is on', '1ffa21615e9664939b3f75ebf2dc1a3431c02693b498d4456a206d068c31eb41', '[]', NULL, 'the freeze is on', NULL, 'It ended', NULL, NULL, NULL, NULL, 'The freeze is on', 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 3, '{"base": {"id": "bf8856930e059ed5", "at": "2026-12-29T03:30:33Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "1210d606ac354ba7", "at": "2026-12-29T03:30:33Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It never was"}}, {"id": "acd45cf1d5e542fd", "at": "2026-12-29T03:30:33Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It ended"}}], "replaced": ["bf8856930e059ed5"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO proposals VALUES (1, 'fd3f8ac8-fb7b-4c19-b311-7e6b3df7d275', 1, 'add', 'caller', 'undone', '0faf581b8dcc2db3f7840d19ded7da53d581545b195b93a800888daa48da28d9', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', '9771af28-4b3a-4b6e-9898-63d6773f8e6b', 'owner', NULL, '2026-12-29T03:30:29Z', '2026-12-29T03:30:29Z', 4, '{"base": {"id": "d13f8c3548c1ea55", "at": "2026-12-29T03:30:29Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "bed263ecb6a14cab", "at": "2026-12-29T03:30:29Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["0434a32f99e44f53", "3fcbb71e46144010", "d13f8c3548c1ea55"], "overwritten": {"5f53fc6d35d9698f": 2, "6c74dc79a98b560c": 3, "fc683980c1ab7eee": 4}}}}');
INSERT INTO proposals VALUES (2, 'b5c51df4-f80f-432e-9ef6-9fc965040013', 1, 'add', 'caller', 'rejected', 'c3a5d4bf61f59babf507b0b9e8fae9d0c78752ca89302e0b00fadd64f02cd327', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-29T03:30:29Z', '2026-12-29T03:30:30Z', 2, '{"base": {"id": "518717a2f99b387f", "at": "2026-12-29T03:30:29Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "20dfc1b6d2774a92", "at": "2026-12-29T03:30:30Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["518717a2f99b387f"], "overwritten": {"5f53fc6d35d9698f": 2}}}}');
INSERT INTO proposals VALUES (3, '9b2b1190-45e8-481f-a568-1db9971bd0ec', 1, 'add', 'caller', 'pending', '4431134dc33d08478f63f02c1a09c3a018772ebee2877f9e34aed66718db4a6e', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-29T03:30:29Z', '2026-12-29T03:30:29Z', 1, NULL);
INSERT INTO goals VALUES (1, '514452a1-ea20-436d-8606-912cc8d19a29', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', '2026-12-29T03:30:32Z', '2026-12-29T03:30:33Z', 49, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-29T03:30:33Z', NULL, '["8bf479fb-bd95-44a3-b511-6fde9e7f6520"]', NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "69a4658293b96e03f639329661ffea48", "uncommitted": false, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, 'demonstrated', '{"goal": "G1", "doubts": [], "test_changes": [{"criteria": ["C1"], "path": "tests/test_limit.py", "test": "test_limit", "change": "tests/test_limit.py: test_limit was changed.", "cleared": "accepted"}]}', NULL, NULL, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:33Z', 10, '{"base": {"id": "8ea5205e22aeceb0", "at": "2026-12-29T03:30:30Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "19e1f586db954f34", "at": "2026-12-29T03:30:32Z", "revision": 9, "weight": 0, "source": "edit"}], "replaced": ["0388b53fbb0142f5", "1234d953214949f0", "25e9c86c99394158", "351c2ade89b849a4", "8ea5205e22aeceb0", "e8fcd2d87c814512"], "overwritten": {"0ad65627033fb38b": 8, "0e9f4b750e6ac2cb": 9, "413961153295a88d": 4, "5ed73fe87d87d5ec": 6, "74d52acbf8f98dac": 3}}, "regressed": {"latest": [{"id": "6d5951da20c64895", "at": "2026-12-29T03:30:33Z", "revision": 10, "weight": 0, "source": "edit"}], "replaced": ["8ea5205e22aeceb0"], "overwritten": {"30ebd33ec2d7954e": 10}}, "objective": {"latest": [{"id": "874219548ba04d84", "at": "2026-12-29T03:30:30Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["8ea5205e22aeceb0"], "overwritten": {"874caae6d311c319": 2}}, "used": {"latest": [{"id": "92a54db90b204921", "at": "2026-12-29T03:30:31Z", "revision": 7, "weight": 0, "source": "edit"}], "replaced": ["8ea5205e22aeceb0"], "overwritten": {"7b5e71968fb6aedb": 7}}}}');
INSERT INTO goals VALUES (2, 'c029d255-3ea2-4636-8d4f-2123fb2b2f1c', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 51, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 2, '{"base": {"id": "d871d4566db4977b", "at": "2026-12-29T03:30:33Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "182be70b36d946bb", "at": "2026-12-29T03:30:33Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["d871d4566db4977b"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO goals VALUES (3, '859e06cd-d3c5-4447-8b9e-a444886e9cb8', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-29T03:30:33Z', NULL, NULL, '2026-12-29T03:30:33Z', 56, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "7ad168b5f72f568f0301c62927922ae8", "uncommitted": true, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 2, '{"base": {"id": "94351dd255d2f919", "at": "2026-12-29T03:30:33Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "5e87f6d9452244f6", "at": "2026-12-29T03:30:33Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["94351dd255d2f919"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, '449f8697-5d47-4915-aa11-8ce35fa0a9da', 2, 'day:2026-12-29', 'owner', NULL, '2026-12-29T03:30:29Z', '2026-12-29T03:30:29Z', 1);
INSERT INTO credits VALUES (2, '92999e05-bb45-4e47-8c73-4e848fb8301e', 2, 'goal:514452a1-ea20-436d-8606-912cc8d19a29', 'owner', NULL, '2026-12-29T03:30:32Z', '2026-12-29T03:30:32Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 49);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 51);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 56);
INSERT INTO requirements VALUES (1, 'bb8e99d2-413e-4ca1-9cb3-335f3401497e', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 1, NULL);
INSERT INTO requirements VALUES (2, 'ed040053-f99f-4c99-bc24-001313155207', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 1, NULL);
INSERT INTO requirements VALUES (3, 'de8b3c1a-5466-43ae-8f4e-04acb4372deb', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'cc04c7ea1e19c5807c26597e22dcaf5d25c79c68ff127ff6d99ceedb32bda251', '["bca0d9c620b6ab763191a169d29b1739"]', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:32Z', 4, '{"base": {"id": "c30bb4290142213c", "at": "2026-12-29T03:30:30Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "17aa14d504c34405", "at": "2026-12-29T03:30:30Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["c30bb4290142213c"], "overwritten": {}}, "baseline": {"latest": [{"id": "ff43fac71e5d4152", "at": "2026-12-29T03:30:32Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["17aa14d504c34405", "c30bb4290142213c"], "overwritten": {"81c2537549437397": 4, "e6fa0de921ea13dc": 2}}, "accepted": {"latest": [{"id": "d51dd3faf7cc4d91", "at": "2026-12-29T03:30:31Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["c30bb4290142213c"], "overwritten": {"1ee4e4267819a777": 3}}}}');
INSERT INTO requirements VALUES (4, 'e5d02874-56bd-46d2-8130-a8371f8c4208', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 32, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 4, '{"base": {"id": "7a797c8b5d39a44b", "at": "2026-12-29T03:30:30Z", "revision": 1}, "fields": {"text": {"latest": [{"id": "1ff66bac3eff4e3f", "at": "2026-12-29T03:30:30Z", "revision": 3, "weight": 2, "source": "edit"}], "replaced": ["37b7c58aba644d8c", "7a797c8b5d39a44b"], "overwritten": {"6dca4438101699ef": 3}}, "optional verify command expect cwd timeout watch guard project removed results rehearse": {"latest": [{"id": "37b7c58aba644d8c", "at": "2026-12-29T03:30:30Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["7a797c8b5d39a44b"], "overwritten": {}}, "changed_event": {"latest": [{"id": "8c9c2d76c6cb4791", "at": "2026-12-29T03:30:30Z", "revision": 4, "weight": 2, "source": "edit"}], "replaced": ["37b7c58aba644d8c", "7a797c8b5d39a44b"], "overwritten": {"0d3d20e2100a8382": 4}}, "amendments": {"latest": [{"id": "1ff66bac3eff4e3f", "at": "2026-12-29T03:30:30Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["7a797c8b5d39a44b"], "overwritten": {"6bd723a435cfd3c1": 3}}}}');
INSERT INTO requirements VALUES (5, '1d87598d-dd4c-49d8-9710-891bfdfc2320', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 2, '{"base": {"id": "65ec208eacce867a", "at": "2026-12-29T03:30:30Z", "revision": 1}, "fields": {"removed": {"latest": [{"id": "26f936e039f94e6c", "at": "2026-12-29T03:30:30Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["65ec208eacce867a"], "overwritten": {"7689209b68f38845": 2}}}}');
INSERT INTO requirements VALUES (6, 'c0b9218f-1a81-48eb-989f-c959c9c1b11d', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 1, NULL);
INSERT INTO requirements VALUES (7, '8136d310-ab2e-4f67-a7d6-583d7e2a4703', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 2, '{"base": {"id": "23a086a7de00fffb", "at": "2026-12-29T03:30:33Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "e7eda02ed96d4a3e", "at": "2026-12-29T03:30:33Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["23a086a7de00fffb"], "overwritten": {}}, "baseline": {"latest": [{"id": "e7eda02ed96d4a3e", "at": "2026-12-29T03:30:33Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["23a086a7de00fffb"], "overwritten": {"e6fa0de921ea13dc": 2}}}}');
INSERT INTO questions VALUES (1, 'ebd49ac8-92be-4e55-bdd0-2181be3c120b', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 1, NULL);
INSERT INTO questions VALUES (2, 'aa063c5c-c70b-403e-84dc-e8f56f7c3a1a', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 1, NULL);
INSERT INTO questions VALUES (3, '32b65e10-7b1e-4979-a30d-608c15a82e84', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 2, '{"base": {"id": "1b333d106e0db992", "at": "2026-12-29T03:30:30Z", "revision": 1}, "fields": {"answer": {"latest": [{"id": "ec7ecad7b4e14197", "at": "2026-12-29T03:30:30Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["1b333d106e0db992"], "overwritten": {"526c218c1d21b177": 2}}}}');
INSERT INTO questions VALUES (4, '2f98884f-ce65-4594-a9c1-be6c6aef8572', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 1, NULL);
INSERT INTO questions VALUES (5, '361a1160-8db0-4f4f-b2a8-be0b5b3cef1c', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 1, NULL);
INSERT INTO questions VALUES (6, 'c7ae85a6-e3be-40fd-aa5c-8d11e5dcec84', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 1, NULL);
INSERT INTO questions VALUES (7, 'f793f95a-388c-4918-893c-ea47c9ac7573', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 1, NULL);
INSERT INTO acknowledgements VALUES (1, 'ca4b4195-d47e-4e31-8aa0-3b034d9c1c09', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 1, NULL);
INSERT INTO acknowledgements VALUES (2, 'd3538bf8-23df-4d33-a0e2-c558a0bca8fd', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 1, NULL);
INSERT INTO waivers VALUES (1, 'deab75d8-2616-4b15-9eeb-07054c6cbbbc', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 1);
INSERT INTO waivers VALUES (2, '06ee0d9f-a595-427b-bbfb-01ffa01629a8', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 1);
INSERT INTO waivers VALUES (3, '0895e74d-c954-4387-aad4-6423b7c3d8d6', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-29T03:30:31Z', '2026-12-29T03:30:31Z', 1);
INSERT INTO work VALUES (1, '2c972ae5-f85a-4a6b-83b8-ec470890b99c', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 41, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:31Z', 5, '{"base": {"id": "6d7dc42ff539a0ed", "at": "2026-12-29T03:30:30Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "e9419ad56c894a3e", "at": "2026-12-29T03:30:31Z", "revision": 5, "weight": 0, "source": "edit"}], "replaced": ["6d7dc42ff539a0ed", "6f50bd4980aa428e", "d7266801758840c2", "dba444c2d78f4670"], "overwritten": {"39805baf4f5cb0b6": 5, "85edbe9848cbdd1a": 4, "917668d6ed43a9c0": 2, "d57654317ce4e86e": 3}}, "result": {"latest": [{"id": "dba444c2d78f4670", "at": "2026-12-29T03:30:31Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["6d7dc42ff539a0ed"], "overwritten": {"7b83b63d38944d79": 4}}}}');
INSERT INTO work VALUES (2, '6bdebc84-e355-41e8-8b52-7212dfd1315a', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 42, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:31Z', 3, '{"base": {"id": "7eadc91bda7f7b7d", "at": "2026-12-29T03:30:30Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "3c4fa5594be94683", "at": "2026-12-29T03:30:31Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["7eadc91bda7f7b7d", "da8902942d2c40d0"], "overwritten": {"59bd9adcc4a26964": 3, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "da8902942d2c40d0", "at": "2026-12-29T03:30:31Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["7eadc91bda7f7b7d"], "overwritten": {"7b83b63d38944d79": 2}}}}');
INSERT INTO work VALUES (3, '4ea76882-1df9-476b-a310-de335fe004b6', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, 'owner', NULL, '2026-12-29T03:30:30Z', '2026-12-29T03:30:30Z', 2, '{"base": {"id": "734f1ba0881f37f0", "at": "2026-12-29T03:30:30Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "64650e640e67426f", "at": "2026-12-29T03:30:30Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["734f1ba0881f37f0"], "overwritten": {"917668d6ed43a9c0": 2}}}}');
INSERT INTO work VALUES (4, '4398acd6-56ef-4940-9569-8a22656656f7', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 1, NULL);
INSERT INTO failures VALUES (1, '83424b43-6275-42ee-93d7-883bfbc604a8', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:31Z', '2026-12-29T03:30:31Z', 2, '{"base": {"id": "5e099543aba958d6", "at": "2026-12-29T03:30:31Z", "revision": 1}, "fields": {"resolved": {"latest": [{"id": "91068c1713654d97", "at": "2026-12-29T03:30:31Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["5e099543aba958d6"], "overwritten": {"5f9b2f301ad1c1ba": 2}}}}');
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, '7eab1f93-ad0a-44e5-836c-efbd9e9b35d5', 3, 36, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.02, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, '[]', 0, NULL, NULL, NULL, '{"tests_digest": "e3b0c44298fc1c149afbf4c8996fb924", "failed": [], "unbuilt": []}', NULL, 'owner', NULL, '2026-12-29T03:30:31Z', '2026-12-29T03:30:31Z', 1);
INSERT INTO evidence VALUES (2, 'e6b3aaf1-d690-4183-a48e-7fce8f3ae27c', 3, 45, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.02, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, '["2c972ae5-f85a-4a6b-83b8-ec470890b99c", "6bdebc84-e355-41e8-8b52-7212dfd1315a", "7eab1f93-ad0a-44e5-836c-efbd9e9b35d5"]', 0, NULL, NULL, '{"work": {"before_commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "changed_files": ["limit.txt", "tests/test_limit.py"], "changed_count": 2, "product_changed": false, "suspects": []}, "old_code": {"before": "failed", "reason": null, "fixed_tests": [], "unbuilt_tests": [], "assert_nothing": false}, "locked_tests": {"all_pass": true, "reason": null, "cleared": ["bca0d9c620b6ab763191a169d29b1739"], "failing": [], "vanished": [], "skipped": [], "emptied": []}, "other_checkout": null, "basis": "47cb4e416acb239a", "judged": ["bca0d9c620b6ab763191a169d29b1739"]}', NULL, NULL, 'owner', NULL, '2026-12-29T03:30:32Z', '2026-12-29T03:30:32Z', 1);
INSERT INTO evidence VALUES (3, '4bce4278-fe1d-4ea3-9d73-9f860dd8c1d4', 4, 46, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["0369b6b4-c21b-4d88-8823-89daf339f491", "2c972ae5-f85a-4a6b-83b8-ec470890b99c", "6bdebc84-e355-41e8-8b52-7212dfd1315a"]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:32Z', '2026-12-29T03:30:32Z', 1);
INSERT INTO evidence VALUES (4, '00ec37dd-c1f5-41e3-880d-d3176032d353', 7, 56, 'reported', 'verified', 'test', '1 passed', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T03:30:33Z', '2026-12-29T03:30:33Z', 1);
INSERT INTO solutions VALUES (1, '884b87b1-3b6b-456e-90e9-7a46a4df0d8a', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-29T03:30:31Z', '2026-12-29T03:30:31Z', 1);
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
INSERT INTO alembic_version VALUES ('0010');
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
CREATE INDEX ix_events_goal_id ON events (goal_id);
CREATE INDEX ix_events_conversation ON events (conversation);
CREATE INDEX ix_events_project_id ON events (project_id);
CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE INDEX ix_entries_superseded_by_id ON entries (superseded_by_id);
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
CREATE INDEX ix_entries_title_key ON entries (title_key);
CREATE INDEX ix_entries_project_id ON entries (project_id);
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
CREATE INDEX ix_failures_goal_id ON failures (goal_id);
CREATE INDEX ix_failures_project_id ON failures (project_id);
CREATE INDEX ix_evidence_requirement_id ON evidence (requirement_id);
CREATE INDEX ix_solutions_failure_id ON solutions (failure_id);
CREATE INDEX search_documents_seq ON search_documents (seq);
CREATE INDEX search_documents_project ON search_documents (project_id, kind);
CREATE INDEX search_documents_expiry ON search_documents (expires_at) WHERE expires_at IS NOT NULL;
COMMIT;
