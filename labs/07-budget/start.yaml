# The node itself is the subject, so it starts empty.
