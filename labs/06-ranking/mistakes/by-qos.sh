# Rank by QoS class.
# fails: order
# says: QoS classes
kubelab answer order {{ names[1] }},{{ names[2] }},{{ names[4] }},{{ names[0] }},{{ names[3] }}
