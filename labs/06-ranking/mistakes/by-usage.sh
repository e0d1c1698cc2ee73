# Rank by usage.
# fails: order
# says: usage alone
kubelab answer order {{ names[2] }},{{ names[0] }},{{ names[4] }},{{ names[1] }},{{ names[3] }}
