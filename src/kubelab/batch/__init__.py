"""Grading a class: intake, roster, enrolment, jobs, running, the record and its exports."""
