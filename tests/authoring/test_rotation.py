from kubelab.authoring.validation.cases import cases, essential
from kubelab.authoring.validation.rotation import by_urgency
from kubelab.course.catalog import Catalog


def test_no_case_is_lost_and_every_essential_one_comes_before_any_other():
    labs = Catalog().labs
    planned, first = [case for lab in labs for case in cases(lab)], {case for lab in labs for case in essential(lab)}
    ordered = by_urgency(planned)
    assert sorted(map(str, ordered)) == sorted(map(str, planned))
    assert set(ordered[: len(first)]) == first
