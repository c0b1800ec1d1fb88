-- Inputs are named by a hash of their content and never change, so a run keeps exactly what it used.
CREATE TABLE questions (dataset VARCHAR NOT NULL, position INTEGER NOT NULL, question VARCHAR NOT NULL);
CREATE TABLE corpora (corpus VARCHAR NOT NULL, position INTEGER NOT NULL, document VARCHAR NOT NULL);
CREATE TABLE documents (hash VARCHAR NOT NULL, document VARCHAR NOT NULL);

CREATE TABLE runs (
    id VARCHAR NOT NULL,
    experiment VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL,
    spec VARCHAR NOT NULL,
    started DOUBLE NOT NULL,
    updated DOUBLE NOT NULL,
    state VARCHAR NOT NULL,
    message VARCHAR,
    adaptations VARCHAR[] NOT NULL,
    dropped VARCHAR NOT NULL
);

-- The large tables have no index: only the process that holds a run's lock writes its rows.
CREATE TABLE answers (
    run VARCHAR NOT NULL,
    variant VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    repeat INTEGER NOT NULL,
    text VARCHAR,
    contexts VARCHAR,
    error VARCHAR,
    input_tokens INTEGER,
    output_tokens INTEGER,
    latency DOUBLE,
    cost DOUBLE
);

CREATE TABLE scores (
    run VARCHAR NOT NULL,
    variant VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    repeat INTEGER NOT NULL,
    metric VARCHAR NOT NULL,
    status VARCHAR NOT NULL,
    value DOUBLE,
    reason VARCHAR NOT NULL,
    details VARCHAR
);

-- Every call that an endpoint answered, valid or not.
CREATE TABLE calls (
    run VARCHAR NOT NULL,
    time DOUBLE NOT NULL,
    model VARCHAR NOT NULL,
    purpose VARCHAR NOT NULL,
    input_tokens INTEGER,
    output_tokens INTEGER,
    latency DOUBLE,
    cost DOUBLE
);

-- Valid replies and local results, by a hash of all that decides them.
CREATE TABLE cache (key VARCHAR NOT NULL, run VARCHAR NOT NULL, time DOUBLE NOT NULL, value VARCHAR NOT NULL);
