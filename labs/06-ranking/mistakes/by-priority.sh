# Rank by priority first.
# fails: order
# says: not the first key
kubelab answer order {{ names[0] }},{{ names[1] }},{{ names[3] }},{{ names[4] }},{{ names[2] }}
