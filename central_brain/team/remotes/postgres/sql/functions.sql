-- Members reach the tables only through the SECURITY DEFINER functions here. Those fix the search path, with
-- pg_temp last, for the helpers too. Each takes first the version of the schema that its caller knows.
-- database.py gives the meaning of the states CB001 to CB010.

CREATE OR REPLACE FUNCTION central_brain.require_version(known integer) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    here central_brain.version;
BEGIN
    SELECT * INTO STRICT here FROM central_brain.version;
    IF known > here.current THEN
        RAISE 'The database''s schema is version %, and this release needs %.', here.current, known
            USING ERRCODE = 'CB001';
    ELSIF known < here.oldest_served THEN
        RAISE 'The database''s schema is version %, which no longer serves this release.', here.current
            USING ERRCODE = 'CB002';
    END IF;
END $$;


CREATE OR REPLACE FUNCTION central_brain.grants_of(member name) RETURNS SETOF central_brain.grants
LANGUAGE sql STABLE AS $$
    SELECT g.* FROM central_brain.grants g
    WHERE pg_get_userbyid(g.role) = g.role_name AND pg_has_role(member, g.role::oid, 'USAGE')
$$;


-- A project that does not exist and one that was not granted get the same answer.
CREATE OR REPLACE FUNCTION central_brain.open_project(project_name text, to_write boolean) RETURNS integer
LANGUAGE plpgsql STABLE AS $$
DECLARE
    project_id integer;
    may_write boolean;
BEGIN
    SELECT p.id, bool_or(g.writable) INTO project_id, may_write
    FROM central_brain.projects p JOIN central_brain.grants_of(session_user) g ON g.project = p.id
    WHERE p.name = project_name GROUP BY p.id;
    IF NOT FOUND THEN
        RAISE 'The role % has not been granted a project named %.', session_user, project_name
            USING ERRCODE = 'CB003', DETAIL = session_user;
    ELSIF to_write AND NOT may_write THEN
        RAISE 'The role % may only read the project %.', session_user, project_name
            USING ERRCODE = 'CB004', DETAIL = session_user;
    END IF;
    RETURN project_id;
END $$;


CREATE OR REPLACE FUNCTION central_brain.position_of(batch central_brain.batches) RETURNS text
LANGUAGE sql IMMUTABLE AS $$ SELECT batch.number::text || '-' || batch.id::text $$;


CREATE OR REPLACE FUNCTION central_brain.number_at(project_id integer, after text) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
DECLARE
    wanted bigint := substring(after FROM '^([0-9]{1,18})-');
BEGIN
    IF after IS NOT NULL AND NOT EXISTS (
        SELECT FROM central_brain.batches b
        WHERE b.project = project_id AND b.number = wanted AND central_brain.position_of(b) = after
    ) THEN
        RAISE 'The log no longer has this position.' USING ERRCODE = 'CB005';
    END IF;
    RETURN coalesce(wanted, 0);
END $$;


CREATE OR REPLACE FUNCTION central_brain.is_tombstone(key text, line text) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    fields json;
BEGIN
    -- PostgreSQL reads no field of a document that has the escape of a NUL or a lone surrogate anywhere.
    fields := regexp_replace(line, E'\\\\u(0000|d[89a-f][0-9a-f]{2})', E'\\\\ufffd', 'gi');
    RETURN coalesce(
        fields ->> 'status' = 'purged'
        AND fields ->> 'table' IN ('entries', 'proposals')
        AND key = (fields ->> 'table') || '/' || (fields ->> 'uuid'),
        false
    );
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
    RETURN false;
END $$;


CREATE OR REPLACE FUNCTION central_brain.writer(known integer) RETURNS text
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET lock_timeout = '20s' AS $$
BEGIN
    PERFORM central_brain.require_version(known);
    RETURN session_user;
END $$;


CREATE OR REPLACE FUNCTION central_brain.granted_projects(known integer)
RETURNS TABLE (name text, writable boolean, about text)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET lock_timeout = '20s' AS $$
BEGIN
    PERFORM central_brain.require_version(known);
    RETURN QUERY
        SELECT p.name, bool_or(g.writable),
            (SELECT b.about FROM central_brain.batches b WHERE b.project = p.id AND b.number = 1)
        FROM central_brain.projects p JOIN central_brain.grants_of(session_user) g ON g.project = p.id
        GROUP BY p.id ORDER BY p.name;
END $$;


-- Here and in `append`, a plan that was cached while a table was small must not go on scanning all of it.
CREATE OR REPLACE FUNCTION central_brain.read(known integer, project_name text, after text, page_bytes bigint)
RETURNS TABLE ("position" text, writer text, about text, lines text[], has_more boolean)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET lock_timeout = '20s'
SET enable_seqscan = off SET jit = off AS $$
DECLARE
    project_id integer;
    start bigint;
    last bigint;
    this central_brain.batches;
    room bigint := least(page_bytes, 64 << 20);
BEGIN
    PERFORM central_brain.require_version(known);
    project_id := central_brain.open_project(project_name, false);
    start := central_brain.number_at(project_id, after);
    SELECT p.last_batch INTO last FROM central_brain.projects p WHERE p.id = project_id;
    FOR this IN
        SELECT * FROM central_brain.batches b WHERE b.project = project_id AND b.number > start ORDER BY b.number
    LOOP
        room := room - this.weight;
        EXIT WHEN room < 0 AND "position" IS NOT NULL;
        "position" := central_brain.position_of(this);
        writer := this.writer;
        about := this.about;
        lines := ARRAY(
            SELECT l.text FROM central_brain.lines l
            WHERE l.project = project_id AND l.batch = this.number AND l.text IS NOT NULL ORDER BY l.place
        );
        has_more := this.number < last;
        RETURN NEXT;
    END LOOP;
END $$;


-- What each batch counts for in a page: its bytes, and a reader's overhead for it and for each line.
CREATE OR REPLACE FUNCTION central_brain.weigh(abouts text[], line_batches integer[], keys text[], texts text[])
RETURNS bigint[] LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    weights bigint[];
    is_too_large boolean;
BEGIN
    IF abouts IS NULL OR EXISTS (SELECT FROM unnest(abouts) AS about WHERE about IS NULL) OR EXISTS (
        SELECT FROM unnest(line_batches, keys, texts) AS l (batch, key, text)
        WHERE num_nulls(l.batch, l.key, l.text) > 0 OR l.batch NOT BETWEEN 1 AND cardinality(abouts)
    ) THEN
        RAISE 'Each batch needs a description, and each line a batch, a key and a text.' USING ERRCODE = 'CB008';
    END IF;
    SELECT
        array_agg(octet_length(b.about) + 256 + coalesce(l.bytes + 64 * l.count, 0) ORDER BY b.batch),
        bool_or(
            octet_length(b.about) + l.bytes > 64 << 20 OR l.count > 1000000
            OR octet_length(b.about) > 1 << 20 OR l.longest_key > 256
        )
    INTO weights, is_too_large
    FROM unnest(abouts) WITH ORDINALITY AS b (about, batch) LEFT JOIN (
        SELECT batch, count(*), sum(octet_length(text)) AS bytes, max(octet_length(key)) AS longest_key
        FROM unnest(line_batches, keys, texts) AS given (batch, key, text) GROUP BY batch
    ) l USING (batch);
    IF is_too_large THEN
        RAISE 'A batch holds at most 64 MiB in a million lines, its description 1 MiB, and a key 256 bytes.'
            USING ERRCODE = 'CB007';
    END IF;
    RETURN weights;
END $$;


-- The project's row stays locked until the commit, so its batches commit in the order of their numbers and
-- a reader never passes one that is still to come. `line_batches` counts from 1 within `abouts`.
CREATE OR REPLACE FUNCTION central_brain.append(
    known integer, project_name text, after text, directly boolean, lock_seconds double precision,
    abouts text[], line_batches integer[], keys text[], texts text[], OUT follows text, OUT positions text[]
)
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET lock_timeout = '20s'
SET enable_seqscan = off SET jit = off AS $$
DECLARE
    deadline timestamptz := clock_timestamp() + make_interval(secs => lock_seconds);
    project_id integer;
    weights bigint[];
    start bigint;
    last bigint;
    purged text;
BEGIN
    PERFORM set_config('lock_timeout', greatest(1, least(lock_seconds, 86400) * 1000)::integer::text, true);
    PERFORM central_brain.require_version(known);
    project_id := central_brain.open_project(project_name, true);
    weights := central_brain.weigh(abouts, line_batches, keys, texts);

    UPDATE central_brain.projects p SET last_batch = p.last_batch + cardinality(abouts) WHERE p.id = project_id
    RETURNING p.last_batch - cardinality(abouts) INTO STRICT last;
    -- lock_timeout starts again for each writer ahead in the queue.
    IF clock_timestamp() > deadline THEN
        RAISE lock_not_available;
    END IF;
    start := central_brain.number_at(project_id, after);
    IF directly AND start <> last THEN
        RAISE 'Another batch came first.' USING ERRCODE = 'CB006';
    END IF;

    INSERT INTO central_brain.batches (project, number, writer, about, weight)
    SELECT project_id, last + b.batch, session_user, b.about, b.weight
    FROM unnest(abouts, weights) WITH ORDINALITY AS b (about, weight, batch);

    INSERT INTO central_brain.lines (project, batch, place, is_tombstone, key, text)
    SELECT project_id, last + l.batch, l.place, l.is_tombstone, l.key, CASE
        WHEN l.is_tombstone OR (
            SELECT true FROM central_brain.lines t
            WHERE t.is_tombstone AND t.key = l.key AND t.project = project_id LIMIT 1
        ) IS NULL THEN l.text
    END
    FROM (
        SELECT *, CASE WHEN text LIKE '%"purged"%' THEN central_brain.is_tombstone(key, text) ELSE false END
        FROM unnest(line_batches, keys, texts) WITH ORDINALITY AS given (batch, key, text, place) OFFSET 0
    ) AS l (batch, key, text, place, is_tombstone);

    FOR purged IN
        SELECT DISTINCT t.key FROM central_brain.lines t
        WHERE t.project = project_id AND t.batch > last AND t.is_tombstone
    LOOP
        UPDATE central_brain.lines l SET text = NULL
        WHERE l.key = purged AND l.project = project_id AND NOT l.is_tombstone AND l.text IS NOT NULL;
    END LOOP;

    SELECT central_brain.position_of(b) INTO follows
    FROM central_brain.batches b WHERE b.project = project_id AND b.number = last;
    positions := ARRAY(
        SELECT central_brain.position_of(b) FROM central_brain.batches b
        WHERE b.project = project_id AND b.number > last ORDER BY b.number
    );
END $$;


-- The rest run with their caller's own rights, so this check only words a refusal that would come anyway.
CREATE OR REPLACE FUNCTION central_brain.require_owner(known integer) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT has_function_privilege('central_brain.require_version(integer)', 'EXECUTE') THEN
        RAISE 'Only the owner of the schema central_brain may grant and revoke.' USING ERRCODE = 'CB010';
    END IF;
    PERFORM central_brain.require_version(known);
END $$;


CREATE OR REPLACE FUNCTION central_brain.grant_project(
    known integer, member text, project_name text, may_write boolean, OUT is_new boolean, OUT groups text[]
)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET lock_timeout = '15s' AS $$
DECLARE
    member_id oid := (SELECT oid FROM pg_roles WHERE rolname::text = member);
    project_id integer;
BEGIN
    PERFORM central_brain.require_owner(known);
    IF member_id IS NULL THEN
        RAISE 'The server has no role named %. Create it first, with CREATE ROLE % LOGIN.',
            member, quote_ident(member) USING ERRCODE = 'CB009';
    ELSIF octet_length(project_name) NOT BETWEEN 1 AND 1000 THEN
        RAISE 'A project''s name has 1 to 1,000 bytes.' USING ERRCODE = 'CB008';
    END IF;
    is_new := NOT EXISTS (SELECT FROM central_brain.projects p WHERE p.name = project_name);
    IF is_new THEN
        INSERT INTO central_brain.projects (name) VALUES (project_name) ON CONFLICT DO NOTHING;
    END IF;
    SELECT p.id INTO STRICT project_id FROM central_brain.projects p WHERE p.name = project_name;
    INSERT INTO central_brain.grants VALUES (project_id, member, member_id, may_write)
    ON CONFLICT (project, role_name) DO UPDATE SET role = excluded.role, writable = excluded.writable;
    groups := ARRAY(
        SELECT g.role_name FROM central_brain.grants_of(member::name) g
        WHERE g.project = project_id AND g.writable AND g.role_name <> member ORDER BY 1
    );
END $$;


CREATE OR REPLACE FUNCTION central_brain.revoke_project(
    known integer, member text, project_name text, OUT revoked boolean, OUT groups text[]
)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET lock_timeout = '15s' AS $$
DECLARE
    project_id integer;
BEGIN
    PERFORM central_brain.require_owner(known);
    SELECT p.id INTO project_id FROM central_brain.projects p WHERE p.name = project_name;
    IF NOT FOUND THEN
        RAISE 'The database has no project named %.', project_name USING ERRCODE = 'CB009';
    END IF;
    DELETE FROM central_brain.grants g WHERE g.project = project_id AND g.role_name = member;
    revoked := FOUND;
    IF NOT revoked AND NOT EXISTS (SELECT FROM pg_roles WHERE rolname::text = member) THEN
        RAISE 'The server has no role named %.', member USING ERRCODE = 'CB009';
    END IF;
    groups := ARRAY(
        SELECT g.role_name FROM pg_roles r, central_brain.grants_of(r.rolname) g
        WHERE r.rolname::text = member AND g.project = project_id ORDER BY 1
    );
END $$;
