CREATE TABLE central_brain.version (
    current integer PRIMARY KEY,
    oldest_served integer NOT NULL
);
INSERT INTO central_brain.version VALUES (1, 1);

CREATE TABLE central_brain.projects (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text COLLATE "C" NOT NULL UNIQUE,
    last_batch bigint NOT NULL DEFAULT 0
);

-- A grant holds while both the role and its name do. Neither a new role of a dropped one's name, nor one
-- that gets its OID on another server, inherits it.
CREATE TABLE central_brain.grants (
    project integer REFERENCES central_brain.projects ON DELETE CASCADE,
    role_name text COLLATE "C",
    role regrole NOT NULL,
    writable boolean NOT NULL,
    PRIMARY KEY (project, role_name)
);

-- A project's batches are numbered from 1 with no gaps. `id` tells a number from its reuse after a restore.
CREATE TABLE central_brain.batches (
    project integer REFERENCES central_brain.projects ON DELETE CASCADE,
    number bigint,
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    writer text NOT NULL,
    written_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    about text NOT NULL,
    weight bigint NOT NULL,
    PRIMARY KEY (project, number)
);

-- An erased line has no text.
CREATE TABLE central_brain.lines (
    project integer,
    batch bigint,
    place integer,
    is_tombstone boolean NOT NULL,
    key text COLLATE "C" NOT NULL,
    text text,
    PRIMARY KEY (project, batch, place),
    FOREIGN KEY (project, batch) REFERENCES central_brain.batches ON DELETE CASCADE
);
CREATE INDEX lines_to_erase ON central_brain.lines (key, project) WHERE NOT is_tombstone AND text IS NOT NULL;
CREATE INDEX tombstones ON central_brain.lines (key, project) WHERE is_tombstone;
-- The planner's samples would outlive an erasure.
ALTER TABLE central_brain.lines ALTER text SET STATISTICS 0;

-- With no policy, only the owner sees a row. That also shuts out pg_read_all_data and pg_write_all_data.
ALTER TABLE central_brain.version ENABLE ROW LEVEL SECURITY;
ALTER TABLE central_brain.projects ENABLE ROW LEVEL SECURITY;
ALTER TABLE central_brain.grants ENABLE ROW LEVEL SECURITY;
ALTER TABLE central_brain.batches ENABLE ROW LEVEL SECURITY;
ALTER TABLE central_brain.lines ENABLE ROW LEVEL SECURITY;
