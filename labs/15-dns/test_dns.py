from kubelab.checks import Answers, Cluster, Figures, Mi, Spec, expect, goal, safeguard

BUDGET = 320 * Mi


def has_headroom(spec: Spec, figures: Figures) -> None:
    """CoreDNS peaks near 10Mi and 0.2Mi a tenant. Its garbage collector decides just where, so this asks for less."""
    need = (10 + figures.tenants // 5) * Mi
    hint = "Watch it under a generous limit until its memory levels off."
    spec.limit("coredns", "memory").at_least(need * 7 // 5, called="1.5 times the most that it uses", hint=hint)


@goal()
def test_culprit(answers: Answers, figures: Figures) -> None:
    """You named what fails first."""
    near = {
        "dns": "That is its Service. Which pods are behind it?",
        figures.app: "Has it restarted, or logged an error?",
    }
    answers["culprit"].is_one_of("coredns", near=near, hint="The load generator's log says how requests fail.")


@goal(points=2)
def test_resolves(cluster: Cluster, figures: Figures) -> None:
    """Every lookup and request succeeds, with memory to spare."""
    dns = cluster.deployment("coredns")
    replicas, limit = dns.replicas.value or 1, dns.template.limit("coredns", "memory")
    limit.at_most(BUDGET // replicas, hint="It needs a limit, and those of all replicas must fit the budget.")
    has_headroom(dns.template, figures)
    for pod in dns.ready_pods(replicas):
        has_headroom(pod.spec, figures)
        pod.was_never_killed()
    cluster.traffic().succeeds()


@goal(points=2, after=test_resolves)
def test_redundant(cluster: Cluster) -> None:
    """The loss of one pod would not bring the outage back."""
    cluster.deployment("coredns").replicas.at_least(2, hint="Everything depends on this one pod.")


@safeguard(protects=[test_resolves, test_redundant])
def test_same_clients(cluster: Cluster) -> None:
    """The clients ask as much as before, by name, and of the same CoreDNS."""
    load = cluster.deployment("load")
    load.replicas.equals(1)
    load.runs_the_original_program()
    first = cluster.history.at_start("deployments", "load")["spec"]["template"]["spec"]
    changed = [
        key for key in ("dnsPolicy", "dnsConfig", "hostAliases") if load.template.spec.get(key) != first.get(key)
    ]
    expect(not changed, "clients that find addresses as they did", found=f"another {' and '.join(changed)}")
    dns = cluster.deployment("coredns")
    dns.runs_the_original_program()
    mounted = dns.template.volume("config").raw.get("configMap", {}).get("name", "coredns")
    same = (
        cluster.object("configmaps", mounted).get("data") == cluster.history.at_start("configmaps", "coredns")["data"]
    )
    expect(same, "CoreDNS's configuration of the start", hint="`kubelab reset` brings it back.")
