import pytest

torch = pytest.importorskip("torch")

from discparse.models import int8  # noqa: E402

pytestmark = pytest.mark.skipif(not int8.available(), reason="needs torch's x86 int8 kernels")


def test_products_and_gradients_are_close_despite_a_huge_feature_and_a_tiny_row():
    torch.manual_seed(0)
    weight, rows, gradient = torch.randn(96, 64), torch.randn(20, 64), torch.randn(20, 96)
    rows[:, 5] = 300
    gradient[3] *= 1e-6
    product = int8.Int8Product(weight)(rows.requires_grad_())
    product.backward(gradient)
    assert (product - rows @ weight.T).abs().mean() < 0.2  # the other features add up to about 8
    wanted = gradient @ weight
    assert ((rows.grad - wanted).norm(dim=1) / wanted.norm(dim=1)).max() < 0.03
