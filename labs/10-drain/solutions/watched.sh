# Drain with a customer watching. The script fails unless four in five of their requests are served.
kubectl patch pdb {{ app }} --type=merge --patch '{"spec": {"minAvailable": 2, "maxUnavailable": null}}'
sh customers.sh sh -c 'sleep 1; kubectl drain node-2 --timeout=240s; sleep 1' > seen.txt
[ "$(grep -c 'gets: open' seen.txt)" -gt "$((4 * $(grep 'gets:' seen.txt | grep -vc open)))" ]
