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
INSERT INTO projects VALUES (1, '56506824-1ef1-4a3c-b9aa-65917251638c', 'shop', '/example/shop', 'bf13284d187163ba65bcbd2a8caa4f8f81d551a3', '1563958', 0, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO projects VALUES (2, '0d1f6af6-94f6-48b4-89b2-ed79715996ca', 'billing', NULL, NULL, NULL, 0, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO events VALUES (1, '200b5e89-eb86-4836-a333-87ff2a1c0620', '2026-12-26T08:52:52Z', 'project.added', 'shop', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (2, '0d7a6ec7-90d2-491a-9b84-16ec32b0d39a', '2026-12-26T08:52:52Z', 'knowledge.added', 'K1', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (3, 'c4f87025-26d3-416f-800c-96032116fa4f', '2026-12-26T08:52:52Z', 'knowledge.added', 'K2', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (4, 'c7807e90-4ce4-48f4-964d-b0d42a0980e5', '2026-12-26T08:52:52Z', 'knowledge.superseded', 'K1', NULL, 1, 'owner', NULL, NULL, '{"by": "K2"}');
INSERT INTO events VALUES (5, '0405ab78-f5c7-4703-86ab-bb1204a77302', '2026-12-26T08:52:52Z', 'knowledge.added', 'K3', NULL, 1, 'owner', NULL, NULL, '{"category": "principle"}');
INSERT INTO events VALUES (6, '09bd5fc4-b390-4d76-93d1-355ff2af0a2f', '2026-12-26T08:52:52Z', 'knowledge.added', 'K4', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (7, '85795d2e-6a87-4e1d-8c4a-8e1bdc136473', '2026-12-26T08:52:52Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (8, 'ab1975f1-d030-45d4-aa70-315da8fdd978', '2026-12-26T08:52:52Z', 'proposal.filed', 'P1', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (9, '78d26e1e-fac8-4733-bff6-ae4f304b8555', '2026-12-26T08:52:52Z', 'proposal.filed', 'P2', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (10, '6484db46-42c2-43da-85e1-f83d5b773148', '2026-12-26T08:52:52Z', 'proposal.filed', 'P3', NULL, 1, 'owner', NULL, NULL, '{"origin": "caller"}');
INSERT INTO events VALUES (11, '2570ceaf-7b6f-419e-af52-f51e95f0d597', '2026-12-26T08:52:52Z', 'knowledge.added', 'K5', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (12, 'a9b663b1-c302-48bd-9583-c132cc8d48ee', '2026-12-26T08:52:52Z', 'proposal.applied', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (13, '55cd4815-1cb7-458b-90ae-3fe147407e23', '2026-12-26T08:52:52Z', 'proposal.undone', 'P1', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (14, 'f2fa27af-aa3f-47bd-9a1d-d608af4806af', '2026-12-26T08:52:52Z', 'proposal.rejected', 'P2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (15, '909363f2-88e3-4425-8c1a-8c97b4db0cac', '2026-12-26T08:52:52Z', 'project.added', 'billing', NULL, 2, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (16, 'e9825e27-3898-48b8-9ec0-e5ead06acfb5', '2026-12-26T08:52:52Z', 'goal.created', 'G1', 1, 1, 'owner', NULL, NULL, '{"title": "Rate-limit the public API"}');
INSERT INTO events VALUES (17, '7806798d-1559-42be-af07-cdcd039c5ad1', '2026-12-26T08:52:52Z', 'work.created', 'W1', 1, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (18, '7dda2215-4253-4b08-843f-a0492a5a8320', '2026-12-26T08:52:52Z', 'goal.edited', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (19, '93a3d5c1-1ee5-4b8f-9c63-e73de648cdab', '2026-12-26T08:52:52Z', 'goal.linked', 'G1', 1, 1, 'owner', NULL, NULL, '{"project": "billing"}');
INSERT INTO events VALUES (20, 'ad41d7a3-a6b6-4437-83dc-70884c42d454', '2026-12-26T08:52:52Z', 'goal.edited', 'C2', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (21, 'e1c3206e-61b9-470e-87d4-64ae6ae3b4d6', '2026-12-26T08:52:52Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (22, '084ef324-a5b8-47fc-a230-159517cee9da', '2026-12-26T08:52:52Z', 'goal.edited', 'R3', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (23, '3d4477d8-a60a-4e71-9abc-6ed6227af398', '2026-12-26T08:52:52Z', 'question.added', 'Q1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (24, 'af10c1ab-7fe8-4882-a23a-fb1418350cf2', '2026-12-26T08:52:52Z', 'question.answered', 'Q1', 1, 1, 'owner', NULL, NULL, '{"answer": "Per key"}');
INSERT INTO events VALUES (25, 'a588ef7f-042a-4b1b-961a-28a73a95b295', '2026-12-26T08:52:52Z', 'knowledge.added', 'K6', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (26, '0c3c3024-45dc-4405-b449-aabb4c96909b', '2026-12-26T08:52:52Z', 'goal.exception', 'K3', 1, 1, 'owner', NULL, NULL, '{"reason": "No cards are involved"}');
INSERT INTO events VALUES (27, '38809755-eecd-4a09-8c89-8edadbe3b9c2', '2026-12-26T08:52:53Z', 'goal.locked', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (28, '361bf4e6-45b9-4309-a762-4867b2cb71ce', '2026-12-26T08:52:53Z', 'work.created', 'W2', 1, 1, 'owner', NULL, NULL, '{"title": "Document it"}');
INSERT INTO events VALUES (29, '39c4fd4c-699e-4ece-95ca-1e805bae8964', '2026-12-26T08:52:53Z', 'work.created', 'W3', 1, 1, 'owner', NULL, NULL, '{"title": "Benchmark it", "assignee": "codex"}');
INSERT INTO events VALUES (30, '2e47685f-c779-408e-8844-721148a05acf', '2026-12-26T08:52:53Z', 'goal.started', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (31, 'fcbd2e05-2175-4b55-93fc-24bc7009c425', '2026-12-26T08:52:53Z', 'knowledge.added', 'K7', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (32, 'b52d27c2-47da-4c9a-8bf7-a5d3fb84798d', '2026-12-26T08:52:53Z', 'goal.amendment', 'C2', 1, 1, 'owner', NULL, NULL, '{"reason": "Clearer"}');
INSERT INTO events VALUES (33, '453a1162-8836-4c80-9d40-feb58759fd7e', '2026-12-26T08:52:53Z', 'work.claimed', 'W1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (34, '37719b9b-7f04-4f1f-99af-ebd86cf521a4', '2026-12-26T08:52:53Z', 'work.abandoned', 'W1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs Redis"}');
INSERT INTO events VALUES (35, 'b731c70b-df0d-42f3-ad82-ca79bf182526', '2026-12-26T08:52:53Z', 'work.cancelled', 'W3', 1, 1, 'owner', NULL, NULL, '{"reason": "Covered by W1"}');
INSERT INTO events VALUES (36, '06044b5b-cb3a-4fd9-ba4e-9dc2850a5643', '2026-12-26T08:52:53Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "failed"}');
INSERT INTO events VALUES (37, 'fa9deaab-eeea-4ed6-a2c8-60b39ab99273', '2026-12-26T08:52:53Z', 'failure.added', 'F1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (38, 'c19fd46c-cc10-4071-98bc-fd7b79f74ac0', '2026-12-26T08:52:53Z', 'goal.blocked', 'G1', 1, 1, 'owner', NULL, NULL, '{"reason": "Needs a staging key"}');
INSERT INTO events VALUES (39, 'e285a705-9580-475b-acde-fa5b0687da42', '2026-12-26T08:52:53Z', 'goal.resumed', 'G1', 1, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (40, '41f99eb0-46ae-495b-aa66-fec847f5fb1f', '2026-12-26T08:52:54Z', 'solution.added', 'F1', 1, 1, 'owner', NULL, NULL, '{"verdict": "verified"}');
INSERT INTO events VALUES (41, '1dd79b34-1b7c-4b66-ad17-062707149a40', '2026-12-26T08:52:54Z', 'work.done', 'W1', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (42, 'f2f8ec8b-f5ad-44d2-882a-81b6cb0339e4', '2026-12-26T08:52:54Z', 'work.done', 'W2', 1, 1, 'owner', NULL, NULL, '{"result": "Added the bucket"}');
INSERT INTO events VALUES (43, 'fd77ae46-a38b-4abf-a70d-15ad9d9ecd0e', '2026-12-26T08:52:54Z', 'knowledge.added', 'K8', NULL, 1, 'owner', NULL, NULL, '{"category": "decision"}');
INSERT INTO events VALUES (44, '478e17eb-b57b-4fbb-b028-712bd163238e', '2026-12-26T08:52:54Z', 'goal.accepted_change', 'C1', 1, 1, 'owner', NULL, NULL, '{"reason": "Bursts are gone"}');
INSERT INTO events VALUES (45, '27bf25cb-4389-48a8-a5ed-343a035cc3c9', '2026-12-26T08:52:54Z', 'evidence.added', 'C1', 1, 1, 'owner', NULL, NULL, '{"source": "observed", "verdict": "verified"}');
INSERT INTO events VALUES (46, 'e2c7e09d-0029-4369-8e0f-e6c4d2afc858', '2026-12-26T08:52:55Z', 'evidence.added', 'C2', 1, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (47, 'f1460fe3-84a7-41d9-ba9e-561c0b0a5861', '2026-12-26T08:52:55Z', 'knowledge.credited', 'K2', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (48, '111d30ae-05db-4dc1-a773-18ae7f68b114', '2026-12-26T08:52:55Z', 'goal.completed', 'G1', 1, 1, 'owner', NULL, NULL, '{"completion": "attested"}');
INSERT INTO events VALUES (49, '3953588e-240a-497b-a8ef-0f013f09e230', '2026-12-26T08:52:55Z', 'goal.rechecked', 'G1', 1, 1, 'owner', NULL, NULL, '{"regressed": []}');
INSERT INTO events VALUES (50, 'fe1ff195-6554-4936-962c-e07baa93293b', '2026-12-26T08:52:55Z', 'goal.created', 'G2', 2, 1, 'owner', NULL, NULL, '{"title": "Cache prices"}');
INSERT INTO events VALUES (51, '04cf5e5e-184e-4a61-bbdf-697626a02a64', '2026-12-26T08:52:55Z', 'goal.cancelled', 'G2', 2, 1, 'owner', NULL, NULL, '{"reason": "No longer wanted"}');
INSERT INTO events VALUES (52, '9ead293d-9ff2-45f5-8a19-bbf94f6087f8', '2026-12-26T08:52:55Z', 'goal.created', 'G3', 3, 1, 'owner', NULL, NULL, '{"title": "Keep the limit"}');
INSERT INTO events VALUES (53, 'c1c95305-b214-4864-b9c0-c1621279a466', '2026-12-26T08:52:55Z', 'principle.honoured', 'K3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (54, '22f1aefe-d993-4780-bffa-e08160192ced', '2026-12-26T08:52:55Z', 'work.created', 'W4', 3, 1, 'owner', NULL, NULL, '{"title": "Token bucket"}');
INSERT INTO events VALUES (55, '3271d120-0c5d-4371-925e-dd4fef4c13d8', '2026-12-26T08:52:55Z', 'goal.locked', 'G3', 3, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (56, '2a4f65b8-9af1-4fde-ac12-7a597fc8dd71', '2026-12-26T08:52:55Z', 'evidence.added', 'C1', 3, 1, 'owner', NULL, NULL, '{"source": "reported", "verdict": "verified"}');
INSERT INTO events VALUES (57, 'a99b6a99-a29f-4988-a84e-9aa4d311c715', '2026-12-26T08:52:55Z', 'knowledge.added', 'K9', NULL, 1, 'owner', NULL, NULL, '{"category": "fact"}');
INSERT INTO events VALUES (58, '79289227-e575-4389-a393-c8be24aeacc6', '2026-12-26T08:52:56Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (116, '6fa23bab-377b-4341-b683-e1251cf0ef10', '2026-12-26T08:52:56Z', 'knowledge.forgotten', 'K9', NULL, 1, 'owner', NULL, NULL, '{}');
INSERT INTO events VALUES (117, '3539fca4-9391-4df2-a0d4-cff1379bc970', '2026-12-26T08:52:56Z', 'ledger.imported', 'central-brain', NULL, NULL, 'owner', NULL, NULL, '{"added": 1, "updated": 1}');
INSERT INTO blobs VALUES ('1f7750a57ab2f8d3a94e489b50051760', 'read limit < limit.txt; [ "$limit" = 100 ] && echo "1 passed in 0.01s"
');
INSERT INTO blobs VALUES ('b7f2a6359cd1a688fad2c3778a59954e', 'def test_limit():
    assert limit() == 100
    assert burst() == 10
');
INSERT INTO blobs VALUES ('352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO blobs VALUES ('e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '{"files": {"check.sh": {"listed": true, "role": "script", "versions": ["1f7750a57ab2f8d3a94e489b50051760"]}, "tests/test_limit.py": {"listed": true, "role": "test", "versions": ["b7f2a6359cd1a688fad2c3778a59954e"]}}, "plans": [{"doctests": [], "everything": true, "filters": [], "folders": [""], "guard": ["tests/*.py"], "languages": [], "named": [], "names": [], "scripts": ["check.sh"], "targets": []}], "runs": {"860140bda5d6cbf77da03b0f6767b293": [[1, 0, 0, true]]}, "start": {"branch": "refs/heads/main", "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": []}}');
INSERT INTO entries VALUES (1, 'ad241eea-96ec-4b96-9bc2-aa333bafdef7', 1, 'decision', 'superseded', 'Billing uses MySQL', '1835ff3adb7ec8a75bcd82b447b277952861e01900ef8ea80f5d42f1d4615236', '[]', NULL, 'billing uses mysql', 2, NULL, NULL, NULL, NULL, NULL, 'Billing uses MySQL', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 2, '{"base": {"id": "99459bdda1e771f1", "at": "2026-12-26T08:52:52Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "26d1a8f41f164c5b", "at": "2026-12-26T08:52:52Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["99459bdda1e771f1"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (2, '35f9a616-91df-486c-ad8e-d55b0e73cd1f', 1, 'decision', 'active', 'Billing uses Postgres (缓存, café)', '77d62f945528c55aacc542363b8eaa7a206ee7d88c33e1c0756e119ddbd2b7d0', '[]', 'README.md', 'billing uses postgres (缓存, café)', NULL, NULL, NULL, 'README.md', '7:69d58f4b', NULL, 'Billing uses Postgres (缓存, café)', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO entries VALUES (3, 'ea8c56ee-614d-490e-9b09-542e11a365d6', 1, 'principle', 'active', 'Never log card numbers', 'f6aa85d2085807e352bce7f2bf24930ea24ed80631fab6936443f997d56aaa2a', '["cards"]', NULL, 'never log card numbers', NULL, NULL, NULL, NULL, NULL, NULL, 'Never log card numbers', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO entries VALUES (4, '3257fa55-cce4-4004-8156-b7d580ccdcb5', 1, 'fact', 'active', 'Invoices', '96b59984fe17bddf3c3af2da946d740ed697713943f5728cc1f4f925c7b67500', '["billing"]', NULL, 'invoices', NULL, NULL, NULL, NULL, NULL, NULL, 'Invoices follow [[K2]] and [[Nowhere]]', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO entries VALUES (5, '0fa52758-a4bc-4697-845e-08db9013759d', 1, 'fact', 'undone', 'Deploy on weekdays', '46b7cd737a66e4fadb921e3ad809d60513b3964380524218b6dbea0bbf1784fa', '[]', NULL, 'deploy on weekdays', NULL, NULL, NULL, NULL, NULL, NULL, 'Deploy on weekdays', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 2, '{"base": {"id": "46799188999b058f", "at": "2026-12-26T08:52:52Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "03e3fabc284649e3", "at": "2026-12-26T08:52:52Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["46799188999b058f"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO entries VALUES (6, '4048d39f-9f47-450e-bd7d-2583709b1ff3', 1, 'decision', 'active', 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', '817afc8ebc07872bdab46668fc155152ebdac1be23a9f5f2a20cc7b987e22eb2', '[]', 'G1', 'exception to principle k3 for g1 (rate-limit the public api): no cards are involved', NULL, NULL, NULL, NULL, NULL, NULL, 'Exception to principle K3 for G1 (Rate-limit the public API): No cards are involved', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO entries VALUES (7, 'e384097d-908b-41be-adef-2312cf76cbd5', 1, 'decision', 'active', 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'a439ec84f31a699cdd25195ab7fcca36f718fbf9c40a9f893dd4fd14cb40caff', '[]', 'G1', 'amended c2 of g1 (rate-limit the public api): clearer', NULL, NULL, NULL, NULL, NULL, NULL, 'Amended C2 of G1 (Rate-limit the public API): Clearer', 'owner', NULL, '2026-12-26T08:52:53Z', '2026-12-26T08:52:53Z', 1, NULL);
INSERT INTO entries VALUES (8, 'a93ac3d4-a086-4338-b4df-070fcb1e60fa', 1, 'decision', 'active', 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'fe85dbd1c0cccedcdb8fd60c826210e4c65c3c42716a6df45d88fabc035a5ccb', '[]', 'G1', 'accepted a change to the check of c1 of g1 (rate-limit the public api): bursts are gone', NULL, NULL, NULL, NULL, NULL, NULL, 'Accepted a change to the check of C1 of G1 (Rate-limit the public API): Bursts are gone', 'owner', NULL, '2026-12-26T08:52:54Z', '2026-12-26T08:52:54Z', 1, NULL);
INSERT INTO entries VALUES (9, '3931127d-c180-4d65-ab16-1dc3c9007eab', 1, 'fact', 'forgotten', 'The freeze is on', '1ffa21615e9664939b3f75ebf2dc1a3431c02693b498d4456a206d068c31eb41', '[]', NULL, 'the freeze is on', NULL, 'It ended', NULL, NULL, NULL, NULL, 'The freeze is on', 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:56Z', 3, '{"base": {"id": "20d86c3b9daa811c", "at": "2026-12-26T08:52:55Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "07b868e5c8d54227", "at": "2026-12-26T08:52:56Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It never was"}}, {"id": "828f73bcfe38414e", "at": "2026-12-26T08:52:56Z", "revision": 2, "weight": 0, "source": "edit", "values": {"status": "forgotten", "superseded_by": null, "reason": "It ended"}}], "replaced": ["20d86c3b9daa811c"], "overwritten": {"9d95eb8e3fd8e846": 2}}}}');
INSERT INTO proposals VALUES (1, '046e2e5f-c66b-4db3-8ddb-f1aeece230ca', 1, 'add', 'caller', 'undone', '587875e160918ef1949a9a89e78955652a680c586dd67525936d08ae38f336ea', 'Deploy on weekdays', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Deploy on weekdays", "title": "Deploy on weekdays", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', '0fa52758-a4bc-4697-845e-08db9013759d', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 4, '{"base": {"id": "ed39b894f7e2e579", "at": "2026-12-26T08:52:52Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "a1953eb95701454d", "at": "2026-12-26T08:52:52Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["04596cc151c04f98", "b1f718e94b884379", "ed39b894f7e2e579"], "overwritten": {"2a3e06c17a6d22b7": 4, "3dbbaf102cbc366a": 3, "5f53fc6d35d9698f": 2}}}}');
INSERT INTO proposals VALUES (2, '03a93973-268f-4b28-9c8f-1895ba8a2348', 1, 'add', 'caller', 'rejected', '56d0a1b03351ff863a465e1780b8e99dba413fa188910b6819ae10207f03595d', 'Indent with tabs', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Indent with tabs", "title": "Indent with tabs", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 2, '{"base": {"id": "4901ac828cdf60d2", "at": "2026-12-26T08:52:52Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "71a95c18b4f44aae", "at": "2026-12-26T08:52:52Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["4901ac828cdf60d2"], "overwritten": {"5f53fc6d35d9698f": 2}}}}');
INSERT INTO proposals VALUES (3, '74b26042-f3b8-4d79-8af4-275678410636', 1, 'add', 'caller', 'pending', 'ddfb85ed116807131426e3867f92e862681afb3a0843967aa02fb9051e3735bd', 'Staging resets nightly', 'It was added with --propose.', '{"replaces": [], "entry": {"category": "fact", "tags": [], "text": "Staging resets nightly", "title": "Staging resets nightly", "source": null, "expires_at": null, "cited_path": null, "cited_digest": null, "aliases": null}}', NULL, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO goals VALUES (1, 'a65b0a99-8dfc-49e6-ae2d-553ac1174ed2', 1, 'Rate-limit the public API', 'No client can starve another.', '["*.txt"]', 'completed', NULL, 1, 'attested', '2026-12-26T08:52:53Z', '2026-12-26T08:52:53Z', '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 49, 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', '[]', '["tests/test_limit.py"]', NULL, '2026-12-26T08:52:55Z', NULL, '["35f9a616-91df-486c-ad8e-d55b0e73cd1f"]', NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "4a0263e11716cb509305c0691817bfc7", "uncommitted": false, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, 'demonstrated', '{"goal": "G1", "doubts": [], "test_changes": [{"criteria": ["C1"], "path": "tests/test_limit.py", "test": "test_limit", "change": "tests/test_limit.py: test_limit was changed.", "cleared": "accepted"}]}', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:55Z', 10, '{"base": {"id": "907cc955b618d556", "at": "2026-12-26T08:52:52Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "180ffe6234334d55", "at": "2026-12-26T08:52:55Z", "revision": 9, "weight": 0, "source": "edit"}], "replaced": ["1f9c1e79f8f346a6", "3da6ade1ede74478", "465e9af7a5dc4f4e", "5f5bc467b7ea4024", "907cc955b618d556", "a47ecfb1d9734cf4"], "overwritten": {"3e56f36cf8fcd5a3": 9, "74d52acbf8f98dac": 3, "82de9c3f68a47681": 6, "b548be286e2bffea": 8, "d00d1fa517cf3483": 4}}, "regressed": {"latest": [{"id": "abac8528906f41f2", "at": "2026-12-26T08:52:55Z", "revision": 10, "weight": 0, "source": "edit"}], "replaced": ["907cc955b618d556"], "overwritten": {"30ebd33ec2d7954e": 10}}, "objective": {"latest": [{"id": "6d7c46cfc3e8471f", "at": "2026-12-26T08:52:52Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["907cc955b618d556"], "overwritten": {"874caae6d311c319": 2}}, "used": {"latest": [{"id": "5aa0b3de996e4a86", "at": "2026-12-26T08:52:54Z", "revision": 7, "weight": 0, "source": "edit"}], "replaced": ["907cc955b618d556"], "overwritten": {"7b5e71968fb6aedb": 7}}}}');
INSERT INTO goals VALUES (2, '4459f6f3-2ef7-4ffc-887d-038244740101', 1, 'Cache prices', NULL, '[]', 'cancelled', 'No longer wanted', NULL, NULL, NULL, NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 51, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 2, '{"base": {"id": "dc111718e17e710e", "at": "2026-12-26T08:52:55Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "c56ace0edbc14dce", "at": "2026-12-26T08:52:55Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["dc111718e17e710e"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO goals VALUES (3, '146437a9-ba8f-4f3c-9ca1-7aa3629a26f3', 1, 'Keep the limit', 'One client cannot starve the others.', '[]', 'locked', NULL, 1, NULL, '2026-12-26T08:52:55Z', NULL, NULL, '2026-12-26T08:52:55Z', 56, 'eJxNj7tKQ1EQRX8lnDrEOXPedoIpbWxDkHmSoAHh3kKR/LsnWMRidrfW3nMI2DgZRGkczROT9tYqJFHo3MlKaoIYya0IU1LDqs3ISyroRiphuzkct5uf67zwun96ftnvLhoeNyEC1JxpJkbmRIPHAJtd3btCFtQUM3QArUJ1eoKcTN53y+lOqxeY4ziL2qBMZFi8RjRHywjMGTuK643+OF/O6279Wu84Dq2pJy4ocQ62gZRLb4ULM0L1PmIaNacbvtqyLg+3fPszfX7/E3nNvaHnAshgPZfKHVzK/KMNVEgOKuDhevwFvnlcjw==', '[]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "kept": "7b5a66393702e77e09a9e66e84e72490", "uncommitted": true, "problem": null, "head": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "tips": [], "shared": []}', NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 2, '{"base": {"id": "55bb17a52820faa5", "at": "2026-12-26T08:52:55Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "0419797e391c40de", "at": "2026-12-26T08:52:55Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["55bb17a52820faa5"], "overwritten": {"74d52acbf8f98dac": 2}}}}');
INSERT INTO links VALUES (4, 'k2');
INSERT INTO links VALUES (4, 'nowhere');
INSERT INTO credits VALUES (1, 'f1399bca-72e5-4601-aac4-36480e2142f6', 2, 'day:2026-12-26', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1);
INSERT INTO credits VALUES (2, 'f501937c-f83e-477c-9037-37f10426bc66', 2, 'goal:a65b0a99-8dfc-49e6-ae2d-553ac1174ed2', 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 1);
INSERT INTO goal_projects VALUES (1, 1);
INSERT INTO goal_projects VALUES (1, 2);
INSERT INTO goal_projects VALUES (2, 1);
INSERT INTO goal_projects VALUES (3, 1);
INSERT INTO goal_worktrees VALUES (1, '/example/shop', 49);
INSERT INTO goal_worktrees VALUES (2, '/example/shop', 51);
INSERT INTO goal_worktrees VALUES (3, '/example/shop', 56);
INSERT INTO requirements VALUES (1, 'b8af11d6-7598-4278-8e60-92cc52dcab3d', 1, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO requirements VALUES (2, '765261ba-afde-4306-b3b3-58d50b2f0fbc', 1, 'R2', 'exclusion', 'Billing', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO requirements VALUES (3, '0012f0d9-8cf4-4c5a-a351-dff5ff8226d9', 1, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, 'e44dd9c29069eaa7433b143ef7bd12152b90852aa99ab65ddef0768e244c2b87', '["bca0d9c620b6ab763191a169d29b1739"]', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:54Z', 4, '{"base": {"id": "63f2b978deb82a19", "at": "2026-12-26T08:52:52Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "099f5cdee01748b6", "at": "2026-12-26T08:52:53Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["63f2b978deb82a19"], "overwritten": {}}, "baseline": {"latest": [{"id": "dae738497d8a4cca", "at": "2026-12-26T08:52:54Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["099f5cdee01748b6", "63f2b978deb82a19"], "overwritten": {"bf1521ba3801b4bd": 4, "e6fa0de921ea13dc": 2}}, "accepted": {"latest": [{"id": "d3082d16c7974557", "at": "2026-12-26T08:52:54Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["63f2b978deb82a19"], "overwritten": {"1ee4e4267819a777": 3}}}}');
INSERT INTO requirements VALUES (4, '60b55488-643f-4da0-8c8d-e60f3a90869b', 1, 'C2', 'criterion', 'The README gives the limit', 0, 'inspection', NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 32, NULL, NULL, NULL, 1, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:53Z', 4, '{"base": {"id": "a7a4499d515acc98", "at": "2026-12-26T08:52:52Z", "revision": 1}, "fields": {"text": {"latest": [{"id": "171e15a3682a42dc", "at": "2026-12-26T08:52:53Z", "revision": 3, "weight": 2, "source": "edit"}], "replaced": ["a7a4499d515acc98", "cdabca6aec3c445d"], "overwritten": {"6dca4438101699ef": 3}}, "optional verify command expect cwd timeout watch guard project removed results rehearse": {"latest": [{"id": "cdabca6aec3c445d", "at": "2026-12-26T08:52:53Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["a7a4499d515acc98"], "overwritten": {}}, "changed_event": {"latest": [{"id": "2bd5ede8057942a8", "at": "2026-12-26T08:52:53Z", "revision": 4, "weight": 2, "source": "edit"}], "replaced": ["a7a4499d515acc98", "cdabca6aec3c445d"], "overwritten": {"0d3d20e2100a8382": 4}}, "amendments": {"latest": [{"id": "171e15a3682a42dc", "at": "2026-12-26T08:52:53Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["a7a4499d515acc98"], "overwritten": {"6bd723a435cfd3c1": 3}}}}');
INSERT INTO requirements VALUES (5, '35e283e9-207b-4b57-91b8-059aa247576c', 1, 'R3', 'assumption', 'Redis is up', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 1, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 2, '{"base": {"id": "5b358db09bc0a985", "at": "2026-12-26T08:52:52Z", "revision": 1}, "fields": {"removed": {"latest": [{"id": "dd0b84bd86d547c9", "at": "2026-12-26T08:52:52Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["5b358db09bc0a985"], "overwritten": {"7689209b68f38845": 2}}}}');
INSERT INTO requirements VALUES (6, '1a44d674-399f-48dc-921b-d02803ea7030', 3, 'R1', 'scope', 'The public API', 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 1, NULL);
INSERT INTO requirements VALUES (7, 'a4677133-21fc-4b9a-98c1-82410e5e27d6', 3, 'C1', 'criterion', 'The limit is 100', 0, 'test', 'sh check.sh', NULL, NULL, NULL, '[]', '["tests/*.py"]', NULL, 0, 0, NULL, '352741210711421afdc8060191797998e4cacc7df3a6aabb4a5f25dd11ed2948', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 2, '{"base": {"id": "9b2ec6e7a2f8bb6a", "at": "2026-12-26T08:52:55Z", "revision": 1}, "fields": {"text optional verify command expect cwd timeout watch guard project removed changed_event results rehearse": {"latest": [{"id": "1de379c0c8494875", "at": "2026-12-26T08:52:55Z", "revision": 2, "weight": 1, "source": "edit"}], "replaced": ["9b2ec6e7a2f8bb6a"], "overwritten": {}}, "baseline": {"latest": [{"id": "1de379c0c8494875", "at": "2026-12-26T08:52:55Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["9b2ec6e7a2f8bb6a"], "overwritten": {"e6fa0de921ea13dc": 2}}}}');
INSERT INTO questions VALUES (1, '3a7c357f-2071-4f8c-a890-c6358e67df05', 1, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO questions VALUES (2, '395af50b-5d0d-4d56-b841-a96477916111', 1, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO questions VALUES (3, '29cd6011-16c3-47df-b898-02225d33a9c2', 1, 'Q1', 'Per key or per address?', 'Per key', 'Per key', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 2, '{"base": {"id": "c78466c8dbdafbb5", "at": "2026-12-26T08:52:52Z", "revision": 1}, "fields": {"answer": {"latest": [{"id": "e4a8d3ac4b3248fb", "at": "2026-12-26T08:52:52Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["c78466c8dbdafbb5"], "overwritten": {"526c218c1d21b177": 2}}}}');
INSERT INTO questions VALUES (4, 'eb6c0e81-1b30-4aee-9dcf-8423e6fa54da', 2, 'review:behaviour', 'Which choices will a user see?', NULL, NULL, 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 1, NULL);
INSERT INTO questions VALUES (5, '381d0ad1-aeb5-41e7-8e23-1222670c2990', 2, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, NULL, 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 1, NULL);
INSERT INTO questions VALUES (6, 'e2747763-bc03-4658-8714-e82171e1aed8', 3, 'review:behaviour', 'Which choices will a user see?', NULL, '429 with Retry-After.', 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 1, NULL);
INSERT INTO questions VALUES (7, 'd315e973-2d20-49bb-9f30-2d7d8943766e', 3, 'review:coverage', 'Which of behaviour, data, failure modes, edge cases, non-functional, integration and completion still need a line?', NULL, 'Nothing else is touched.', 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 1, NULL);
INSERT INTO acknowledgements VALUES (1, '2c72f3a4-6824-469c-bf6b-f279b3890b13', 1, 3, 'exception', 'No cards are involved', 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1, NULL);
INSERT INTO acknowledgements VALUES (2, '6c34838b-3c3b-487c-8268-373d34ba060d', 3, 3, 'honoured', NULL, 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 1, NULL);
INSERT INTO waivers VALUES (1, '19e01243-8877-4b4f-802b-fd38e3a2a1ee', 1, 'exception', 'K3', 'No cards are involved', '{}', '{}', 6, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:52Z', 1);
INSERT INTO waivers VALUES (2, 'daab8d4a-4330-45f4-8edd-d1f1a778a1bd', 1, 'amendment', 'C2', 'Clearer', '{"type": "criterion", "text": "The README names the limit", "verify": "inspection"}', '{"type": "criterion", "text": "The README gives the limit", "verify": "inspection"}', 7, 'owner', NULL, '2026-12-26T08:52:53Z', '2026-12-26T08:52:53Z', 1);
INSERT INTO waivers VALUES (3, '0759fbb1-84d4-4242-b269-1bed9760b1d9', 1, 'accepted_change', 'C1', 'Bursts are gone', '{}', '{"changes": ["tests/test_limit.py: test_limit was changed.\n     assert limit() == 100\n-    assert burst() == 10"]}', 8, 'owner', NULL, '2026-12-26T08:52:54Z', '2026-12-26T08:52:54Z', 1);
INSERT INTO work VALUES (1, 'c4fa12ec-0061-40a2-802e-412e5805a8b6', 1, 1, 'Token bucket', NULL, 'done', NULL, NULL, '{}', NULL, 'Added the bucket', 'Needs Redis', 41, 'owner', NULL, '2026-12-26T08:52:52Z', '2026-12-26T08:52:54Z', 5, '{"base": {"id": "f7cfc5c8db1d6ff5", "at": "2026-12-26T08:52:52Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "0adc2c8db4eb4f21", "at": "2026-12-26T08:52:54Z", "revision": 5, "weight": 0, "source": "edit"}], "replaced": ["583d9ca1d1774932", "6ed4804c83944c72", "c55448ff036242a2", "f7cfc5c8db1d6ff5"], "overwritten": {"39805baf4f5cb0b6": 5, "76a194cf26113ba7": 3, "85edbe9848cbdd1a": 4, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "6ed4804c83944c72", "at": "2026-12-26T08:52:54Z", "revision": 4, "weight": 0, "source": "edit"}], "replaced": ["f7cfc5c8db1d6ff5"], "overwritten": {"7b83b63d38944d79": 4}}}}');
INSERT INTO work VALUES (2, 'b1580d51-5687-4d59-9a34-512ec0fc1641', 1, 1, 'Document it', 'In the README', 'done', NULL, NULL, '{}', NULL, 'Added the bucket', NULL, 42, 'owner', NULL, '2026-12-26T08:52:53Z', '2026-12-26T08:52:54Z', 3, '{"base": {"id": "41b28ac9c4f6153a", "at": "2026-12-26T08:52:53Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "ac5de34f0e9a427a", "at": "2026-12-26T08:52:54Z", "revision": 3, "weight": 0, "source": "edit"}], "replaced": ["3e8d1af60e2848c9", "41b28ac9c4f6153a"], "overwritten": {"59bd9adcc4a26964": 3, "917668d6ed43a9c0": 2}}, "result": {"latest": [{"id": "3e8d1af60e2848c9", "at": "2026-12-26T08:52:54Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["41b28ac9c4f6153a"], "overwritten": {"7b83b63d38944d79": 2}}}}');
INSERT INTO work VALUES (3, '1e078c61-1523-4909-80a4-c114c76e9e49', 1, 1, 'Benchmark it', NULL, 'cancelled', 'codex', NULL, '{}', NULL, NULL, 'Covered by W1', NULL, 'owner', NULL, '2026-12-26T08:52:53Z', '2026-12-26T08:52:53Z', 2, '{"base": {"id": "d0540973e75876c5", "at": "2026-12-26T08:52:53Z", "revision": 1}, "fields": {"status": {"latest": [{"id": "306d905500454f55", "at": "2026-12-26T08:52:53Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["d0540973e75876c5"], "overwritten": {"917668d6ed43a9c0": 2}}}}');
INSERT INTO work VALUES (4, '66e9ea7a-7c3d-46cf-8af9-9df963a2fcb9', 3, 1, 'Token bucket', NULL, 'open', NULL, NULL, '{}', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 1, NULL);
INSERT INTO failures VALUES (1, 'd12bb7b4-0dfc-4f3e-9e22-8f572eacd62e', 1, 1, 1, 'Redis times out under load', NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:53Z', '2026-12-26T08:52:54Z', 2, '{"base": {"id": "236df7a3fb0aa460", "at": "2026-12-26T08:52:53Z", "revision": 1}, "fields": {"resolved": {"latest": [{"id": "dec5b67b67754241", "at": "2026-12-26T08:52:54Z", "revision": 2, "weight": 0, "source": "edit"}], "replaced": ["236df7a3fb0aa460"], "overwritten": {"5f9b2f301ad1c1ba": 2}}}}');
INSERT INTO work_serves VALUES (1, 3);
INSERT INTO work_serves VALUES (2, 4);
INSERT INTO work_serves VALUES (4, 7);
INSERT INTO work_dependencies VALUES (2, 1);
INSERT INTO evidence VALUES (1, '82fed2e8-ba16-4d91-826e-bec6251d4e2d', 3, 36, 'observed', 'failed', 'test', '', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', 'sh check.sh', 1, 0, 0.02, NULL, 'The check exited with 1.', 0, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL, '[]', 0, NULL, NULL, NULL, '{"tests_digest": "e3b0c44298fc1c149afbf4c8996fb924", "failed": [], "unbuilt": []}', 'owner', NULL, '2026-12-26T08:52:53Z', '2026-12-26T08:52:53Z', 1);
INSERT INTO evidence VALUES (2, '33f5fc80-8b0e-4f14-82d2-ee98a77398fd', 3, 45, 'observed', 'verified', 'test', '1 passed in 0.01s
', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', 'sh check.sh', 0, 0, 0.01, 1, NULL, 18, '877905694edf8b7063733cd5b687d3fc4f3b25c505aa0a95fd833c7cff530590', NULL, '["82fed2e8-ba16-4d91-826e-bec6251d4e2d", "b1580d51-5687-4d59-9a34-512ec0fc1641", "c4fa12ec-0061-40a2-802e-412e5805a8b6"]', 0, NULL, NULL, '{"work": {"before_commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "commit": "bf13284d187163ba65bcbd2a8caa4f8f81d551a3", "branch": "main", "changed_files": ["limit.txt", "tests/test_limit.py"], "changed_count": 2, "product_changed": true, "suspects": []}, "old_code": {"before": "failed", "reason": null, "fixed_tests": [], "unbuilt_tests": [], "assert_nothing": false}, "locked_tests": {"all_pass": true, "reason": null, "cleared": ["bca0d9c620b6ab763191a169d29b1739"], "failing": [], "vanished": [], "skipped": [], "emptied": []}, "other_checkout": null, "basis": "fe6c038d5347ee7d", "judged": ["bca0d9c620b6ab763191a169d29b1739"]}', NULL, 'owner', NULL, '2026-12-26T08:52:54Z', '2026-12-26T08:52:54Z', 1);
INSERT INTO evidence VALUES (3, '9d715ab0-fd53-46d7-8695-db7192019f0f', 4, 46, 'reported', 'verified', 'inspection', 'Line 1: 100 a minute', '/example/shop', '8191e6038d5f509554f003530d8e473bea1892ac28c04ebafa4a494c8377f3eb', 'eJxNj7FOQzEMRX+lylwVx3YShw2JjiysVYVix1ErqITUN4BQ/508MZTBdzvH9x6CxBo9A0lPI0FNiQcAJYIuzoXUW5SKzVAM2LWNxo0rm1Apg1zDdnM4bjc/t3nhdf/0/LLfXXp43IQIkJnbTIyq1KrWCu4QZUgHNuwUGQSgZ2t5eoKd3N5319Od7rMTRFO27nV+bo5p5Ig+0BlBlVHQRl/pj/PlvOyWr+WOY+2ZhDShRUrocwgnKUmTKkIeUiPVzLTii1+X68Oab3+mz+9/K5SBS4foxVav+aww1+t0NSkSh9U0Wg234y+xLVu+', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '["b1580d51-5687-4d59-9a34-512ec0fc1641", "b52d27c2-47da-4c9a-8bf7-a5d3fb84798d", "c4fa12ec-0061-40a2-802e-412e5805a8b6"]', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 1);
INSERT INTO evidence VALUES (4, '058fdd47-7994-4371-95ca-919d71b8aabe', 7, 56, 'reported', 'verified', 'test', '1 passed', '/example/shop', '3f319aac469980dac123b7f3e1ab073f73b744b93c87ca05ab353f071c3bf785', 'eJxFkLtqA0EMRX9lmdo4Go3moXSBuEyT1pgwkkbYJIbAbpEQ/O9ZJ8UWuqDiHKF7DMlT5N6VCnMD6xoxSfU0Yheoyeu6EQknbVU75C4pJ4caNYnXlsNuOp52089tnfB6eHp+OeyvFh6nEAEKUV8To0jqLMwwBsTmzYAULUWCBmBFe1k9Qc9D3/fzeaPNM0BUIbXBnXofmL1EHI6DEEQIG6rbnf64XC/LfvlaNjzXlCl25QpolriwsmjLbCgch0avo4z8d3wZ8zI/3PPt3/T5vYnQC7WKThlQYDTKRRq45vWPymiwVmIKHm6nX2zYXBo=', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, NULL, 'owner', NULL, '2026-12-26T08:52:55Z', '2026-12-26T08:52:55Z', 1);
INSERT INTO solutions VALUES (1, 'e0b5f2d8-b301-43b3-b708-afe5c3bcbfda', 1, 'verified', 'Raised the pool size', 'Reran the load', 'owner', NULL, '2026-12-26T08:52:54Z', '2026-12-26T08:52:54Z', 1);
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
INSERT INTO alembic_version VALUES ('0009');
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
CREATE INDEX ix_entries_category_status_project_id ON entries (category, status, project_id);
CREATE INDEX ix_entries_title_key ON entries (title_key);
CREATE INDEX ix_entries_project_id ON entries (project_id);
CREATE INDEX ix_entries_digest ON entries (digest);
CREATE INDEX ix_entries_superseded_by_id ON entries (superseded_by_id);
CREATE INDEX ix_proposals_key ON proposals ("key");
CREATE INDEX ix_proposals_status ON proposals (status);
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
