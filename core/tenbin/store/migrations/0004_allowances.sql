-- What the dashboard let a job spend from `time` on. While the job runs, the rest of it is kept from other jobs.
CREATE TABLE allowances (run VARCHAR NOT NULL, time DOUBLE NOT NULL, budget DOUBLE NOT NULL);
