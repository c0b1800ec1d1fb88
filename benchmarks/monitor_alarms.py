"""False alarms and detection of the monitor's alert rule on simulated traffic: python benchmarks/monitor_alarms.py

Traffic is 200 records a day, busier by day than by night, and is looked at every hour. Criteria are independent,
which is the worst case for false alarms, and only one of them drops, which is the worst case for detection.
"""

import argparse

import numpy as np

from tenbin.analysis.drops import find_drops

A_DAY = 200
DROP = 0.15
RATES = (0.6, 0.7, 0.8, 0.9, 0.95, 0.98)


def traffic(random, hours, a_day=A_DAY):
    return random.poisson(a_day / 24 * (1 + 0.8 * np.sin(hours * 2 * np.pi / 24)))


def alarms(random, hours, records, rate, series):
    passed = random.binomial(records, rate)
    return [drop.last_hour for drop in find_drops(hours, passed, records - passed, series)]


def false_alarms(random, rate, series, years, a_day=A_DAY):
    """In 100 days, for the whole monitor."""
    hours, count = np.arange(365 * 24), 0
    for _ in range(years):
        records = traffic(random, hours, a_day)
        count += sum(len(alarms(random, hours, records, rate, series)) for _ in range(series))
    return 100 * count / (365 * years)


def delays(random, rate, series, trials, history=28):
    """Hours from a drop, at any time of day, to its alert; infinite where none came in two days."""
    found = []
    for _ in range(trials):
        start = history * 24 + random.integers(24)
        hours = np.arange(start + 48)
        raised = alarms(random, hours, traffic(random, hours), rate - DROP * (hours >= start), series)
        found.append(min((hour + 1 - start for hour in raised if hour >= start), default=np.inf))
    return np.array(found)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=int, default=30)
    parser.add_argument("--trials", type=int, default=1000)
    options = parser.parse_args()
    random = np.random.default_rng(0)
    print(
        "| Pass rate | Criteria | False alarms in 100 days | Caught in two days | Median hours | With 7 days' history |"
    )
    print("|---|---|---|---|---|---|")
    for series in (1, 10):
        for rate in RATES:
            false = false_alarms(random, rate, series, options.years)
            long, short = (delays(random, rate, series, options.trials, history) for history in (28, 7))
            caught = f"{np.mean(long <= 48):.1%} | {np.median(long):.0f} | {np.mean(short <= 48):.1%}"
            print(f"| {rate} | {series} | {false:.2f} | {caught} |", flush=True)
    for a_day in (20, 20_000):
        false = false_alarms(random, 0.8, 1, options.years, a_day)
        print(f"At {a_day} records a day and a pass rate of 0.8: {false:.2f} false alarms in 100 days")


if __name__ == "__main__":
    main()
