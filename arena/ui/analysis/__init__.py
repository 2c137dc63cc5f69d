"""The views of `arena analyse`: for each kind of job, a live screen and a report."""
