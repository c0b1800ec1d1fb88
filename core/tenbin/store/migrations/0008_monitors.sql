CREATE TABLE monitors (name VARCHAR NOT NULL, zone VARCHAR, updated DOUBLE NOT NULL);
CREATE TABLE monitor_metrics (monitor VARCHAR NOT NULL, version VARCHAR NOT NULL, info VARCHAR NOT NULL, used DOUBLE NOT NULL);

-- The sampled records, each once, by a hash of its content.
CREATE TABLE monitor_records (
    monitor VARCHAR NOT NULL,
    key VARCHAR NOT NULL,
    time DOUBLE NOT NULL,
    prompt VARCHAR,
    exchange VARCHAR NOT NULL
);

-- A row for each record and version of a metric, where the criterion is ''; and one for each criterion of a checklist.
CREATE TABLE monitor_scores (
    monitor VARCHAR NOT NULL,
    key VARCHAR NOT NULL,
    time DOUBLE NOT NULL,
    prompt VARCHAR,
    version VARCHAR NOT NULL,
    criterion VARCHAR NOT NULL,
    outcome VARCHAR NOT NULL,
    score VARCHAR,
    tries INTEGER NOT NULL,
    tried DOUBLE
);

CREATE TABLE monitor_alerts (monitor VARCHAR NOT NULL, until DOUBLE NOT NULL, alert VARCHAR NOT NULL);
