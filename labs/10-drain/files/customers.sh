# Runs a command while a customer asks Service {{ app }} for its page, twice a second: sh customers.sh COMMAND...
# The API server passes each request to one of the Service's ready pods.
while kill -0 $$ 2> /dev/null; do
  reply=$(kubectl get --raw /api/v1/namespaces/shop/services/{{ app }}:80/proxy/ --request-timeout=3s 2>&1)
  echo "$(date +%T) a customer gets: $reply"
  sleep 0.5
done &
trap "kill $!" EXIT
trap 'exit 130' INT TERM
"$@"
