# Blame the scheduler.
# fails: reason
# says: only sees pods that exist
kubelab answer reason FailedScheduling
kubelab answer object Pod
