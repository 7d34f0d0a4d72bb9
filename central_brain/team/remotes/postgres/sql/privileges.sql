-- Takes back all that others hold: PUBLIC's EXECUTE, and whatever the owner's default privileges gave.
REVOKE ALL ON ALL FUNCTIONS IN SCHEMA central_brain FROM PUBLIC;
DO $$
DECLARE
    schema regnamespace := 'central_brain';
    holder text;
BEGIN
    FOR holder IN
        SELECT DISTINCT CASE WHEN held.grantee = 0 THEN 'PUBLIC' ELSE held.grantee::regrole::text END
        FROM (
            SELECT nspacl FROM pg_namespace WHERE oid = schema
            UNION ALL SELECT relacl FROM pg_class WHERE relnamespace = schema
            UNION ALL SELECT proacl FROM pg_proc WHERE pronamespace = schema
            UNION ALL SELECT attacl FROM pg_attribute JOIN pg_class c ON c.oid = attrelid WHERE relnamespace = schema
        ) AS objects (acl), aclexplode(objects.acl) AS held
        WHERE held.grantee <> (SELECT nspowner FROM pg_namespace WHERE oid = schema)
    LOOP
        EXECUTE format(
            'REVOKE ALL ON SCHEMA central_brain FROM %1$s CASCADE;'
            'REVOKE ALL ON ALL TABLES IN SCHEMA central_brain FROM %1$s CASCADE;'
            'REVOKE ALL ON ALL SEQUENCES IN SCHEMA central_brain FROM %1$s CASCADE;'
            'REVOKE ALL ON ALL FUNCTIONS IN SCHEMA central_brain FROM %1$s CASCADE',
            holder
        );
    END LOOP;
END $$;

-- Each of these decides for itself what the caller may do.
GRANT USAGE ON SCHEMA central_brain TO PUBLIC;
GRANT EXECUTE ON FUNCTION
    central_brain.writer,
    central_brain.granted_projects,
    central_brain.read,
    central_brain.append,
    central_brain.require_owner,
    central_brain.grant_project,
    central_brain.revoke_project
TO PUBLIC;
