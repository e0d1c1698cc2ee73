# Try a leaking release with room to watch it, then name the good one.
kubectl set resources deployment {{ app }} --requests=memory=256Mi --limits=memory=256Mi
kubectl set image deployment {{ app }} app={{ app }}:{{ major }}.3
kubectl set image deployment {{ app }} app={{ app }}:{{ major }}.{{ good }}
kubelab answer minutes {{ (1048576 / (5 * leak) / 60) | round | int }}
