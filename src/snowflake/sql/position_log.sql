IFF({{event}}['op']::VARCHAR = 'r' OR {{source}}['snapshot']::VARCHAR IN (
    {{snapshot_marks}}), '0', COALESCE(
    -- SQL Server
    UPPER({{source}}['commit_lsn']::VARCHAR || '.' || {{source}}['change_lsn']::VARCHAR)
        || COALESCE({{serial}}, ''),
    -- MySQL
    {{file}}
        || {{pos}}
        || COALESCE({{row}}, ''),
    -- Oracle
    COALESCE({{commit_scn}}, {{scn}})
        || {{scn}}
        || COALESCE(UPPER(TRIM({{source}}['rs_id']::VARCHAR)), '')
        || COALESCE({{ssn}}, ''),
    -- PostgreSQL
    {{lsn}}))
