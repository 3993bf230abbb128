"""The store's tables. The format version is the number of migrations; never edit a released one."""

MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE runs (
        id TEXT PRIMARY KEY,
        root_key TEXT NOT NULL,
        root TEXT NOT NULL,
        kind TEXT NOT NULL,
        options TEXT NOT NULL,
        status TEXT NOT NULL,
        started REAL NOT NULL,
        ended REAL,
        host TEXT NOT NULL,
        pid INTEGER NOT NULL,
        cancel_requested INTEGER NOT NULL DEFAULT 0,
        error TEXT,
        exit_code INTEGER,
        complete INTEGER,
        findings INTEGER,
        new_findings INTEGER,
        fixed_findings INTEGER,
        report BLOB
    );
    CREATE INDEX runs_by_root ON runs (root_key, started);

    CREATE TABLE events (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
        at REAL NOT NULL,
        kind TEXT NOT NULL,
        detail TEXT NOT NULL
    );
    CREATE INDEX events_by_run ON events (run_id);

    CREATE TABLE steps (
        run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
        stage TEXT NOT NULL,
        unit TEXT NOT NULL,
        status TEXT NOT NULL,
        ended REAL NOT NULL,
        input BLOB NOT NULL,
        output BLOB NOT NULL,
        PRIMARY KEY (run_id, stage, unit)
    );

    CREATE TABLE blobs (digest TEXT PRIMARY KEY, data BLOB NOT NULL);

    CREATE TABLE sources (
        run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
        path TEXT NOT NULL,
        blob TEXT NOT NULL,
        PRIMARY KEY (run_id, path)
    ) WITHOUT ROWID;

    CREATE TABLE calls (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
        key TEXT NOT NULL,
        stage TEXT NOT NULL,
        unit TEXT NOT NULL,
        provider TEXT NOT NULL,
        model TEXT NOT NULL,
        request TEXT NOT NULL,
        response TEXT NOT NULL,
        status TEXT NOT NULL,
        reused INTEGER NOT NULL,
        input_tokens INTEGER NOT NULL,
        output_tokens INTEGER NOT NULL,
        cost_usd REAL,
        ended REAL NOT NULL,
        duration_ms INTEGER NOT NULL
    );
    CREATE INDEX calls_by_key ON calls (key);
    CREATE INDEX calls_by_step ON calls (run_id, unit, stage);

    CREATE TABLE reservations (
        id INTEGER PRIMARY KEY,
        run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
        key TEXT NOT NULL,
        usd REAL NOT NULL
    );

    CREATE TABLE candidates (
        run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
        id TEXT NOT NULL,
        position INTEGER NOT NULL,
        severity TEXT NOT NULL,
        verdict TEXT NOT NULL,
        lane TEXT NOT NULL,
        weakness TEXT NOT NULL,
        project TEXT NOT NULL,
        owners TEXT NOT NULL,
        status TEXT NOT NULL,
        file TEXT NOT NULL,
        line INTEGER NOT NULL,
        title TEXT NOT NULL,
        code_digest TEXT NOT NULL,
        finding BLOB NOT NULL,
        PRIMARY KEY (run_id, id)
    );
    CREATE INDEX candidates_by_id ON candidates (id);
    CREATE INDEX candidates_in_order ON candidates (run_id, position);

    CREATE TABLE reviews (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        batch INTEGER NOT NULL,
        root_key TEXT NOT NULL,
        finding_id TEXT NOT NULL,
        code_digest TEXT NOT NULL,
        decision TEXT NOT NULL,
        reason TEXT NOT NULL,
        reviewer TEXT NOT NULL,
        at REAL NOT NULL,
        file TEXT NOT NULL,
        title TEXT NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX reviews_by_finding ON reviews (root_key, finding_id);

    CREATE VIEW decisions AS
        SELECT * FROM reviews
        WHERE id IN (SELECT max(id) FROM reviews WHERE NOT undone GROUP BY root_key, finding_id);

    CREATE TABLE findings (review_id INTEGER PRIMARY KEY REFERENCES reviews, provenance BLOB NOT NULL);

    CREATE TABLE memo (
        root_key TEXT NOT NULL,
        name TEXT NOT NULL,
        key TEXT NOT NULL,
        value BLOB NOT NULL,
        PRIMARY KEY (root_key, name)
    );
    """,
    "ALTER TABLE candidates ADD COLUMN suppression TEXT",
)
