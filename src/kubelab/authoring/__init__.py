"""An author's tools: a new lab to start from, and the learners' copy of a course."""
