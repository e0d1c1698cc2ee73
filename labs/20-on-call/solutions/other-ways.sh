# The same faults, mended otherwise.
{% for name, has in [("cart", cart), ("search", search), ("checkout", checkout)] %}
{% if has == "workers" %}
kubectl set env deployment {{ name }} WORKERS-
{% elif has == "leak" %}
kubectl set image deployment {{ name }} app={{ name }}:1.4
{% elif has == "volume" %}
kubectl patch deployment {{ name }} --type=json --patch '[{"op": "replace", "path": "/spec/template/spec/volumes/0/emptyDir",
  "value": {}}]'
{% elif has == "quota" %}
kubectl set resources deployment {{ name }} --requests=memory=64Mi
{% elif has == "cpu" %}
kubectl set resources deployment {{ name }} --requests=cpu=0
{% endif %}
kubelab answer {{ name }} {{ {"quota": "request", "cpu": "request", "cache": "nothing", "stumble": "nothing"}.get(has, has) }}
kubelab answer {{ name }}.layer {{ {"quota": "api-server", "cpu": "scheduler", "cache": "none", "stumble": "none"}.get(has, "kernel") }}
{% endfor %}
