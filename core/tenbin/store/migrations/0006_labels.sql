-- Nothing here is deleted with a run: people's work outlives it.

-- What a rater is shown, named by a hash of it. `question` and `answers` repeat parts of it, to find it in a run.
CREATE TABLE label_items (
    key VARCHAR NOT NULL,
    metric VARCHAR NOT NULL,
    question VARCHAR NOT NULL,
    answers VARCHAR[] NOT NULL,
    item VARCHAR NOT NULL
);

-- Rows are only added. A rater's highest serial with a value stands; a row without a value is a skip.
CREATE TABLE labels (
    serial BIGINT NOT NULL,
    time DOUBLE NOT NULL,
    item VARCHAR NOT NULL,
    rater VARCHAR NOT NULL,
    value INTEGER,
    comment VARCHAR NOT NULL,
    review VARCHAR,
    by_judge BOOLEAN NOT NULL
);

CREATE TABLE reviews (id VARCHAR NOT NULL, time DOUBLE NOT NULL, review VARCHAR NOT NULL);
