-- A tuning outlives its runs, so that each use of the untouched questions stays on record.
-- `trial` names the two variants that met on the questions in `untouched`; both are NULL until they have.
CREATE TABLE tunings (
    id VARCHAR NOT NULL,
    updated DOUBLE NOT NULL,
    tuning VARCHAR NOT NULL,
    trial VARCHAR,
    untouched VARCHAR[]
);
