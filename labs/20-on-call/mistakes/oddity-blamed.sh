{% set odd = "cart" if cart in ("cache", "stumble") else "search" if search in ("cache", "stumble") else "checkout" %}
# Take the odd one for a cause.
# fails: {{ odd }}
# says: see failing
kubelab answer {{ odd }} leak
kubelab answer {{ odd }}.layer kernel
