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
CREATE TABLE search_languages (name TEXT PRIMARY KEY);
CREATE VIRTUAL TABLE search_text USING fts5(title, tags, body, scope, tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'");
CREATE TABLE search_shelves (entry_id INTEGER PRIMARY KEY, scope INTEGER NOT NULL, shelf INTEGER NOT NULL, created_at TEXT NOT NULL);
CREATE TABLE search_ties (key TEXT, scope INTEGER, strength INTEGER, entry_id INTEGER, pattern TEXT, PRIMARY KEY (key, scope, strength, entry_id DESC, pattern)) WITHOUT ROWID;
CREATE TABLE search_statements (key TEXT, scope INTEGER, entry_id INTEGER, PRIMARY KEY (key, scope, entry_id)) WITHOUT ROWID;
CREATE TABLE search_overtaken (entry_id INTEGER, newer_id INTEGER, PRIMARY KEY (entry_id, newer_id)) WITHOUT ROWID;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num));
INSERT INTO projects VALUES (1, '47e3f6c3-7389-4c44-b04c-b01e2b5a0323', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '31220', 0, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO projects VALUES (2, 'f739ff89-7fde-479c-b911-244c6e048977', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO events VALUES (1, '72765912-9c40-4296-9b42-701268b39daf', '2026-12-29T22:25:54Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, 'bf1a3e3b-1c26-4203-af53-67f39b3e890e', '2026-12-29T22:25:54Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, '085e207d-a8d6-496a-9df6-509e6aa4acd1', '2026-12-29T22:25:54Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (4, 'c6e96841-4d7b-4b49-9243-2eb0d3cbaa3b', '2026-12-29T22:25:54Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (5, 'b586cc1c-bd6c-4b61-94db-82441186c902', '2026-12-29T22:25:54Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (6, '82c0c388-9332-4604-8683-2fbd807b191d', '2026-12-29T22:25:54Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (7, '4ac674cf-86dd-49ea-8933-9793578f2ea2', '2026-12-29T22:25:54Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (8, '4a9cff00-a7f2-489e-b177-397cb2cb6b61', '2026-12-29T22:25:54Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (9, 'ce329813-84ec-4e05-a2e3-4f44073643a3', '2026-12-29T22:25:54Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, '205fef53-e114-449a-9d0d-043825828c1b', '2026-12-29T22:25:54Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, 'a210a8a2-7d73-40aa-9967-08a48dd7827e', '2026-12-29T22:25:54Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (12, '7a51c1d5-d288-4238-928f-d96a46c55c92', '2026-12-29T22:25:54Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (13, 'd2da80a9-d2c8-4c09-9dc7-7d1a478c0bdd', '2026-12-29T22:25:54Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, '70169253-92fb-4ac6-9bed-2bed4ed19040', '2026-12-29T22:25:54Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, 'fba67e3a-442a-4758-93d9-3bcd98f55d87', '2026-12-29T22:25:54Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, '469abd63-47e2-499c-87af-5ea107352cb8', '2026-12-29T22:25:54Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (17, '01180905-6293-40c4-94b2-cc4f84f74c65', '2026-12-29T22:25:54Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (18, '963bd5f2-0a14-45d7-86cb-51bb1ee6673a', '2026-12-29T22:25:54Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (19, 'd07066ed-6f87-4137-8505-f1fb7b4c0f10', '2026-12-29T22:25:54Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (20, '72338449-e055-41bf-8340-699536dcb7b9', '2026-12-29T22:25:54Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (21, '67e041fa-9903-4da8-ba97-adc37d5ff704', '2026-12-29T22:25:54Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, 'c32266e7-4a11-499c-9810-5c96bfcd7581', '2026-12-29T22:25:54Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, '91998535-ca68-4223-b503-a875086ba07f', '2026-12-29T22:25:54Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, '9fef3685-eae9-49a5-abf7-201076e75d5f', '2026-12-29T22:25:54Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (25, 'fc03a44d-6708-4873-b653-774a58a72966', '2026-12-29T22:25:54Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (26, '654981f4-6290-4339-9bea-6cbb9cdabf2b', '2026-12-29T22:25:54Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (27, '5244d849-a51c-4f52-8197-009303344c06', '2026-12-29T22:25:54Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (28, '9212b190-d84b-4f67-ab9e-2de79c73318e', '2026-12-29T22:25:54Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (29, 'd9a4a594-70e0-4462-8573-966f41216a6b', '2026-12-29T22:25:54Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (30, '112e378d-9658-4747-b225-facf2393cfa9', '2026-12-29T22:25:54Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (31, '31275afa-c76c-483c-97d1-8603c1ec5136', '2026-12-29T22:25:54Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (32, 'faaee306-a2c2-4c19-b411-10087b8572e6', '2026-12-29T22:25:54Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (33, 'cd7970b7-5c3a-4e73-a4da-aca2d40a3cb9', '2026-12-29T22:25:54Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (34, 'ae9e59c4-cbbc-440e-8337-32eecbbcfb41', '2026-12-29T22:25:54Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (35, '4f92d095-dbf7-4f17-a6fe-337ff56aee3a', '2026-12-29T22:25:54Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (36, '7df37d7e-b7c8-42d1-bb24-e13828ae3d36', '2026-12-29T22:25:54Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (37, '25f036fb-93d8-476b-ab97-7921a55760d3', '2026-12-29T22:25:54Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (38, '599296c4-f9cc-4bea-b7d4-b0478670c0a0', '2026-12-29T22:25:54Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (39, '5c6e53e0-a22c-4fe3-ad4c-11f4cecbaa9c', '2026-12-29T22:25:54Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (40, '72eec734-d0d4-4365-b294-f545b1660405', '2026-12-29T22:25:55Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (41, 'f22b90da-97a6-4408-99c3-e389ff521537', '2026-12-29T22:25:55Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (42, '5a480b5e-7b17-45dc-9acd-1feb1117fafb', '2026-12-29T22:25:55Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, '10ac8a59-323c-4a69-9ed6-f682bb9275b1', '2026-12-29T22:25:55Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (44, 'e2564d43-d6c6-4bfb-8e0a-c9f661d119fc', '2026-12-29T22:25:55Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (45, '9c09a391-691c-4e11-bc86-fbe083d6cdda', '2026-12-29T22:25:55Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (46, 'c203daf6-90b9-431d-901d-a3d31d26c3b6', '2026-12-29T22:25:55Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (47, '9bb94a09-7c8b-48e3-845e-78a382f784bf', '2026-12-29T22:25:55Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (48, '236405f0-c2b7-41cf-b885-e9fd8eabdffa', '2026-12-29T22:25:55Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (49, 'd3a3e293-366e-4aa8-9656-f6708711b19f', '2026-12-29T22:25:55Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (50, '4e1346c2-2d53-4374-88dc-047eff5e1c8d', '2026-12-29T22:25:55Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (51, 'eb8a1853-9401-41a8-9c3a-6cc779334733', '2026-12-29T22:25:55Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (52, '03fd776c-f9de-4b99-b632-55323ea3f471', '2026-12-29T22:25:55Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (53, 'a4c1d91b-46db-4f5e-8735-47596761d506', '2026-12-29T22:25:55Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (54, '706fb532-e5a7-4880-896a-aa14c3f8b2d7', '2026-12-29T22:25:55Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (55, '27a7105a-8afa-4165-ae86-df77615ee696', '2026-12-29T22:25:55Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (56, '12a92df6-c73f-492d-8d38-535dcb4df121', '2026-12-29T22:25:55Z', 'evidence.added', 'C1', 3, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (57, 'bf4289e8-b9a7-46db-959a-4f8550b0eca7', '2026-12-29T22:25:55Z', 'knowledge.added', 'K9', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (58, '4078bf6d-773d-426b-9e75-550644b6a85f', '2026-12-29T22:25:55Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (116, '6393c3a8-c29b-49bc-9f09-5364a5c2c9b5', '2026-12-29T22:25:55Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (117, 'cfac7d77-bfe7-4335-8409-20a77d57f0d6', '2026-12-29T22:25:55Z', 'ledger.imported', 'central-brain', NULL, NULL, 'owner', NULL, NULL, '{"added": 1, "updated": 1}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"data": [], "doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "runners": ["unknown"], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('cc04c7ea1e19c5807c26597e22dcaf5d25c79c68ff127ff6d99ceedb32bda251', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"data": [], "doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "runners": ["unknown"], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO entries VALUES (1, '42532c04-f11e-40ef-b4e1-c2a0c0f97e9c', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 2, '{"base": {"id": "3482f48c9f9993c5", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "5c75e15c55a24008", "at": "2026-12-29T22:25:54Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["3482f48c9f9993c5"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (2, 'e7a411e3-4a62-4e0f-bbb1-7698b875a493', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO entries VALUES (3, '34bfc87f-69e4-4258-aa63-c6259fb4e3bd', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO entries VALUES (4, '22bc28ce-47eb-4b00-acc6-88372b6ee3da', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', '["invoices/**"]', NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO entries VALUES (5, '46eec294-bcec-49fd-84cc-cf13e7e24f4a', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 2, '{"base": {"id": "05fd3903bfeb9ad5", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "11a3302787dd43ec", "at": "2026-12-29T22:25:54Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["05fd3903bfeb9ad5"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (6, '13ddabd4-1093-499f-9d26-ce5612641461', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO entries VALUES (7, '9196c040-d91a-44c5-869c-fd4c0e1f2c8f', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO entries VALUES (8, '74b3c8d9-c16a-42ae-b018-5391f878ea27', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1, NULL);
INSERT INTO entries VALUES (9, '9da80811-711e-4524-ab0d-c05c9672b9e4', 1, 'fact', 'forgotten', 'The freeze is on', '1ffa21615e9664939b3f75ebf2dc1a3431c02693b498d4456a206d068c31eb41', '[]', NULL, 'the freeze is on', NULL, 'It ended', NULL, NULL, NULL, NULL, 'The freeze is on', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 3, '{"base": {"id": "63a1ef6ea2311016", "at": "2026-12-29T22:25:55Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "56ceef3fa63742ac", "at": "2026-12-29T22:25:55Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It never was"}}, {"id": "5bf6d690a16d41b9", "at": "2026-12-29T22:25:55Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It ended"}}], "replaced": ["63a1ef6ea2311016"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO proposals VALUES (1, 'a6833fe5-0531-4af0-917b-5ffff1696faf', 1, 'add', 'caller', 'undone', 'd3edd101ab1bd523019d7d32e4e29ff11059d198c3532f9fe49a9bcc992601d5', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', '46eec294-bcec-49fd-84cc-cf13e7e24f4a', 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 4, '{"base": {"id": "a21803bce9cde607", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "0e76148e786f4399", "at": "2026-12-29T22:25:54Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["a21803bce9cde607", "c451813149574321", "f253a974b5134d96"], "overwritten": {"5f53fc6d35d9698f": 2, "eb113c79c226caf8": 3, "fb59d4194e368d53": 4}}}}');
INSERT INTO proposals VALUES (2, '51dda6f1-26d0-46a3-bce8-63636c384915', 1, 'add', 'caller', 'rejected', 'e3107df359f7aac2edd07c19d4e23f37ec299bd768b4fef5d561bd5c39f6560c', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 2, '{"base": {"id": "b36f71f225b6a7fe", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "d631373cdb8a4d30", "at": "2026-12-29T22:25:54Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["b36f71f225b6a7fe"], "overwritten": {"5f53fc6d35d9698f": 2}}}}');
INSERT INTO proposals VALUES (3, '165bcaa1-42ac-4c4e-befc-62f973508766', 1, 'add', 'caller', 'pending', '1dbd4cd592091a55088e965357aa72d45970fabfdf153d209b889c81cbc98a08', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO goals VALUES (1, '0468eefa-5950-415f-a10f-aa5c32340b8b', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 49, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-29T22:25:55Z', NULL, '["e7a411e3-4a62-4e0f-bbb1-7698b875a493"]', NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "9485ef58ee25b06401ac24e0b417897f", "uncommitted": false, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, 'demonstrated', '{"goal": "G1", "doubts": [], "test_changes": [{"criteria": ["C1"], "path": "tests/test_limit.py", "test": "test_limit", "change": "tests/test_limit.py: test_limit was changed.", "cleared": "accepted"}]}', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:55Z', 10, '{"base": {"id": "fe1df22d874d4c5b", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "d2ab024ea9d44962", "at": "2026-12-29T22:25:55Z", "revision": 9, "weight": 0, "source": "edit"}], "replaced": ["0ad2c1a127f94a90", "90c0ae6449f14401", "a431a44ff84047f5", "c3fabb5c33514769", "c88e45fca0714dd1", "fe1df22d874d4c5b"], "overwritten": {"52fc3b28167a76c6": 4, "6ced8c10d9944089": 9, "74d52acbf8f98dac": 3, "957a26563b9ac303": 6, "f6e0fb7956787e46": 8}}, "regressed": {"latest": [{"id": "452c0919f7444d32", "at": "2026-12-29T22:25:55Z", "revision": 10, "weight": 0, "source": "edit"}], "replaced": ["fe1df22d874d4c5b"], "overwritten": {"30ebd33ec2d7954e": 10}}, "objective": {"latest": [{"id": "98a54524edf74ea9", "at": "2026-12-29T22:25:54Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["fe1df22d874d4c5b"], "overwritten": {"874caae6d311c319": 2}}, "used": {"latest": [{"id": "4d05df69bc654c84", "at": "2026-12-29T22:25:55Z", "revision": 7, "weight": 0, "source": "edit"}], "replaced": ["fe1df22d874d4c5b"], "overwritten": {"7b5e71968fb6aedb": 7}}}}');
INSERT INTO goals VALUES (2, '86dd22f9-3176-4b81-b7d1-2e26fca40934', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 51, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 2, '{"base": {"id": "57337710d468fded", "at": "2026-12-29T22:25:55Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "66d948eeda9d49c6", "at": "2026-12-29T22:25:55Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["57337710d468fded"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO goals VALUES (3, '457be5fd-1ecc-43f4-8b10-b79f1e907265', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-29T22:25:55Z', NULL, NULL, '2026-12-29T22:25:55Z', 56, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "dfcd6ae1ab208fb7e92f2d96a21089cb", "uncommitted": true, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 2, '{"base": {"id": "a54a4cb88f97d87d", "at": "2026-12-29T22:25:55Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "a718d94329a249f6", "at": "2026-12-29T22:25:55Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["a54a4cb88f97d87d"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, '271a2f38-dcea-4017-aaed-1f918ed17c4d', 2, 'day:2026-12-29', 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1);
INSERT INTO credits VALUES (2, '5005f064-85d6-4bff-82f2-34324fd1c387', 2, 'goal:0468eefa-5950-415f-a10f-aa5c32340b8b', 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 49);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 51);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 56);
INSERT INTO requirements VALUES (1, 'c002b74f-91bb-4e58-a614-b29f23f5d5a5', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO requirements VALUES (2, 'da30f830-eb1b-4bc4-b184-021135b63c25', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO requirements VALUES (3, '4e1203a1-1f3c-46d6-a441-ce796f5c61cd', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'cc04c7ea1e19c5807c26597e22dcaf5d25c79c68ff127ff6d99ceedb32bda251', '["bca0d9c620b6ab763191a169d29b1739"]', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:55Z', 4, '{"base": {"id": "9ac06043ec5b8fc3", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "8c5413e55df04678", "at": "2026-12-29T22:25:54Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["9ac06043ec5b8fc3"], "overwritten": {}}, "baseline": {"latest": [{"id": "bf180bfadfdc4a1c", "at": "2026-12-29T22:25:55Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["8c5413e55df04678", "9ac06043ec5b8fc3"], "overwritten": {"81c2537549437397": 4, "e6fa0de921ea13dc": 2}}, "accepted": {"latest": [{"id": "f9662ab6a7374544", "at": "2026-12-29T22:25:55Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["9ac06043ec5b8fc3"], "overwritten": {"1ee4e4267819a777": 3}}}}');
INSERT INTO requirements VALUES (4, '6feeb837-a178-40ae-84fc-93eeff25798d', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 32, NULL, NULL, NULL, 1, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 4, '{"base": {"id": "192f0617b4882f4f", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"text": {"latest": [{"id": "6843a26f206b4b95", "at": "2026-12-29T22:25:54Z", "revision": 3, "weight": 2, "source": "edit"}], "replaced": ["192f0617b4882f4f", "43ff739a67ae4ba8"], "overwritten": {"6dca4438101699ef": 3}}, "optional verify command expect cwd timeout watch guard project removed results rehearse": {"latest": [{"id": "43ff739a67ae4ba8", "at": "2026-12-29T22:25:54Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["192f0617b4882f4f"], "overwritten": {}}, "changed_event": {"latest": [{"id": "4bf60714403f4b52", "at": "2026-12-29T22:25:54Z", "revision": 4, "weight": 2, "source": "edit"}], "replaced": ["192f0617b4882f4f", "43ff739a67ae4ba8"], "overwritten": {"0d3d20e2100a8382": 4}}, "amendments": {"latest": [{"id": "6843a26f206b4b95", "at": "2026-12-29T22:25:54Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["192f0617b4882f4f"], "overwritten": {"6bd723a435cfd3c1": 3}}}}');
INSERT INTO requirements VALUES (5, 'e8cf23b9-3dd9-4bdb-8981-27e533072242', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 2, '{"base": {"id": "d15c3d453448aaf4", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"removed": {"latest": [{"id": "8e6cc53b58c54395", "at": "2026-12-29T22:25:54Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["d15c3d453448aaf4"], "overwritten": {"7689209b68f38845": 2}}}}');
INSERT INTO requirements VALUES (6, '78c38a8e-6abd-4786-a1ce-8f4337707166', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1, NULL);
INSERT INTO requirements VALUES (7, 'c7bfdc04-02fb-418e-a6fb-5edfb3f12c4b', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'cf25c43dc2ad0732e9b288b4e9597e830e388b4fbd24bd845ef566f803989e96', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 2, '{"base": {"id": "e636e820c4b11aa1", "at": "2026-12-29T22:25:55Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "97fb940115f24eac", "at": "2026-12-29T22:25:55Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["e636e820c4b11aa1"], "overwritten": {}}, "baseline": {"latest": [{"id": "97fb940115f24eac", "at": "2026-12-29T22:25:55Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["e636e820c4b11aa1"], "overwritten": {"e6fa0de921ea13dc": 2}}}}');
INSERT INTO questions VALUES (1, '39e37322-a1c2-43b2-b285-04caf7eb3487', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO questions VALUES (2, '171b6030-5c82-4a54-b48c-5a6449bf371d', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO questions VALUES (3, '1f4915c9-30fa-4a23-8067-5287c4282097', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 2, '{"base": {"id": "08a98bd0027b1b01", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"answer": {"latest": [{"id": "edcfa4f6b7f64af9", "at": "2026-12-29T22:25:54Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["08a98bd0027b1b01"], "overwritten": {"526c218c1d21b177": 2}}}}');
INSERT INTO questions VALUES (4, '72935af6-a707-4b4f-8fcd-0f07484d4587', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1, NULL);
INSERT INTO questions VALUES (5, '97aad4fd-c2fb-44e6-8dfd-5901d739d56f', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1, NULL);
INSERT INTO questions VALUES (6, 'de3aded9-360f-4c76-afd4-bb36d0629ccb', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1, NULL);
INSERT INTO questions VALUES (7, '15bec1ad-da63-409c-b802-7777e1115266', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1, NULL);
INSERT INTO acknowledgements VALUES (1, '7c224ab0-9712-4ee9-abd5-a0162b5b0ced', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1, NULL);
INSERT INTO acknowledgements VALUES (2, 'dd687de9-4355-482d-bcd3-3450456b5477', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1, NULL);
INSERT INTO waivers VALUES (1, 'e503fbd0-ebe0-4cba-990f-ba6e799193b0', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1);
INSERT INTO waivers VALUES (2, 'f2755ae0-3be6-4a11-ae08-a8601d91548f', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1);
INSERT INTO waivers VALUES (3, '2e29d083-1a2b-41c5-858f-08d735772587', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1);
INSERT INTO work VALUES (1, 'b68153b5-8754-44a3-93c8-f234b950eb77', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 41, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:55Z', 5, '{"base": {"id": "2d1825af9fc4a5a0", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "c645ad7a5e984969", "at": "2026-12-29T22:25:55Z", "revision": 5, "weight": 0, "source": "edit"}], "replaced": ["2d1825af9fc4a5a0", "51dd566314574c27", "a2faefc179b04798", "f8cbd73962d34b63"], "overwritten": {"39805baf4f5cb0b6": 5, "54431e58ed3d9b75": 3, "85edbe9848cbdd1a": 4, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "f8cbd73962d34b63", "at": "2026-12-29T22:25:55Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["2d1825af9fc4a5a0"], "overwritten": {"7b83b63d38944d79": 4}}}}');
INSERT INTO work VALUES (2, '667725d7-03ca-498e-a26d-f6c915d770ac', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 42, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:55Z', 3, '{"base": {"id": "c9839d5a343eef24", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "48d6cb52d05648e3", "at": "2026-12-29T22:25:55Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["1e327acd0a7b4525", "c9839d5a343eef24"], "overwritten": {"59bd9adcc4a26964": 3, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "1e327acd0a7b4525", "at": "2026-12-29T22:25:55Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["c9839d5a343eef24"], "overwritten": {"7b83b63d38944d79": 2}}}}');
INSERT INTO work VALUES (3, '5eeac973-ed2d-443b-aae2-8f6216388f3e', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 2, '{"base": {"id": "77c70d1fd438878c", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "af6d917bac724a44", "at": "2026-12-29T22:25:54Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["77c70d1fd438878c"], "overwritten": {"917668d6ed43a9c0": 2}}}}');
INSERT INTO work VALUES (4, 'f35831c9-e05c-42ab-912b-f188a2bf7e45', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1, NULL);
INSERT INTO failures VALUES (1, 'eb71e618-5823-4a35-aa4a-04f3fe2cf88a', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:55Z', 2, '{"base": {"id": "91cf0d6aad3a8c48", "at": "2026-12-29T22:25:54Z", "revision": 1}, "fields": {"resolved": {"latest": [{"id": "721c3d511f3c49f7", "at": "2026-12-29T22:25:55Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["91cf0d6aad3a8c48"], "overwritten": {"5f9b2f301ad1c1ba": 2}}}}');
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, '475b59b8-2a29-45eb-aaf0-3a01ef72200a', 3, 36, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.02, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, '[]', 0, NULL, NULL, NULL, '{"tests_digest": "e3b0c44298fc1c149afbf4c8996fb924", "failed": [], "unbuilt": []}', NULL, 'owner', NULL, '2026-12-29T22:25:54Z', '2026-12-29T22:25:54Z', 1);
INSERT INTO evidence VALUES (2, '08cac679-e3a9-4f55-a120-7106742ebcab', 3, 45, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.01, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, '["475b59b8-2a29-45eb-aaf0-3a01ef72200a", "667725d7-03ca-498e-a26d-f6c915d770ac", "b68153b5-8754-44a3-93c8-f234b950eb77"]', 0, NULL, NULL, '{"work": {"before_commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "changed_files": ["limit.txt", "tests/test_limit.py"], "changed_count": 2, "product_changed": false, "suspects": []}, "old_code": {"before": "failed", "reason": null, "fixed_tests": [], "unbuilt_tests": [], "assert_nothing": false}, "locked_tests": {"all_pass": true, "reason": null, "cleared": ["bca0d9c620b6ab763191a169d29b1739"], "failing": [], "vanished": [], "skipped": [], "emptied": []}, "other_checkout": null, "basis": "ab2eef9a4999692f", "judged": ["bca0d9c620b6ab763191a169d29b1739"]}', NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1);
INSERT INTO evidence VALUES (3, '49a91c4b-6011-4e80-bef1-0a8b786c3db7', 4, 46, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["667725d7-03ca-498e-a26d-f6c915d770ac", "b68153b5-8754-44a3-93c8-f234b950eb77", "faaee306-a2c2-4c19-b411-10087b8572e6"]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1);
INSERT INTO evidence VALUES (4, 'e931affa-e895-469d-9ed0-56c44de50c3b', 7, 56, 'reported', 'verified', 'test', '1 passed', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1);
INSERT INTO solutions VALUES (1, '549b2c44-7f07-4273-8913-0df17f26a8eb', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-29T22:25:55Z', '2026-12-29T22:25:55Z', 1);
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
INSERT INTO search_shelves VALUES (2, 1, 0, '2026-12-29T22:25:54Z');
INSERT INTO search_shelves VALUES (3, 1, 5, '2026-12-29T22:25:54Z');
INSERT INTO search_shelves VALUES (4, 1, 0, '2026-12-29T22:25:54Z');
INSERT INTO search_ties VALUES ('path:README.md', 1, 1, 2, './README.md');
INSERT INTO search_ties VALUES ('path:invoices', 1, 0, 4, 'invoices/**');
INSERT INTO search_statements VALUES ('about:billing:use', 1, 2);
INSERT INTO search_statements VALUES ('has:billing', 1, 2);
INSERT INTO search_statements VALUES ('has:postgre', 1, 2);
INSERT INTO alembic_version VALUES ('0011');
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
CREATE INDEX ix_events_conversation ON events (conversation);
CREATE INDEX ix_events_goal_id ON events (goal_id);
CREATE TRIGGER events_no_update BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON events BEGIN SELECT RAISE(ABORT, 'the event log is append-only'); END;
CREATE INDEX ix_entries_title_key ON entries (title_key);
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
CREATE INDEX ix_entries_digest ON entries (digest);
CREATE INDEX ix_entries_superseded_by_id ON entries (superseded_by_id);
CREATE INDEX ix_entries_project_id ON entries (project_id);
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
COMMIT;
