"""Views: functions from state to something to look at."""
