# Type the causes into the file, as people spell them.
cat > answers.yaml <<END
{{ limit }}: Limit OOM
{{ node_oom }}: node OOM
{{ eviction }}: node pressure
{{ drain }}: Eviction API
{{ preemption }}: Preempted
{{ quota }}: Quota.
END
