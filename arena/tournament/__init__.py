"""Runs: their settings, schedules, stopping rules and the places where games are played."""
