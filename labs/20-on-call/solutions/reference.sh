# Mend each fault at its cause, and leave the oddity alone.
{% for name, has in [("cart", cart), ("search", search), ("checkout", checkout)] %}
{% if has == "workers" %}
kubectl set env deployment {{ name }} WORKERS=3
{% elif has == "leak" %}
kubectl rollout undo deployment {{ name }}
{% elif has == "volume" %}
kubectl patch deployment {{ name }} --type=json --patch '[{"op": "replace", "path": "/spec/template/spec/volumes/0/emptyDir",
  "value": {"medium": "Memory", "sizeLimit": "40M"}}]'
{% elif has == "quota" %}
kubectl set resources deployment {{ name }} --requests=memory=96Mi --limits=memory=96Mi
{% elif has == "cpu" %}
kubectl set resources deployment {{ name }} --requests=cpu=50m
{% endif %}
kubelab answer {{ name }} {{ {"quota": "request", "cpu": "request", "cache": "nothing", "stumble": "nothing"}.get(has, has) }}
kubelab answer {{ name }}.layer {{ {"quota": "api-server", "cpu": "scheduler", "cache": "none", "stumble": "none"}.get(has, "kernel") }}
{% endfor %}
