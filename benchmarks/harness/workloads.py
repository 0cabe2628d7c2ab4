"""The programs in benchmarks/workloads, and the edits that the cache suite makes to them."""

from dataclasses import dataclass
from pathlib import Path

from harness.process import BenchmarkError

FOLDER = Path(__file__).resolve().parent.parent / "workloads"


@dataclass(frozen=True)
class Edit:
    old: str
    new: str

    def apply(self, text: str) -> str:
        if text.count(self.old) != 1:
            raise BenchmarkError(f"a workload must contain {self.old!r} exactly once to be edited")
        return text.replace(self.old, self.new)


HOST_EDIT = Edit("int main() {\n", 'int main() {\n  std::fputs("starting\\n", stderr);\n')


@dataclass(frozen=True)
class Workload:
    name: str
    kernel_edit: Edit  # Changes the machine code of a kernel's body, and moves no line.
    needs_cutlass: bool = False

    @property
    def file_name(self) -> str:
        return f"{self.name}.cu"


WORKLOADS = (
    Workload("kernels", Edit("if (lane == 0) y[row] = sum;", "if (lane == 0) y[row] += sum;")),
    Workload("groups_fp16", Edit("dot * normcdff(dot)", "fmaxf(dot, 0.0f)")),
    Workload("templates", Edit("out[blockIdx.x] = partial[0];", "out[blockIdx.x] += partial[0];")),
    Workload("thrust_cub", Edit(".InclusiveSum(items, items)", ".ExclusiveSum(items, items)")),
    Workload("cutlass_gemm", Edit("tie ? other < best", "tie ? other > best"), needs_cutlass=True),
)
