"""Has LLVM optimise one version of a kernel for WebAssembly."""

import re
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir

from tools.site.unboxing import Entry, Version

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"


def object_code(symbol: str, version: Version) -> bytes:
    """It exports one function, which Python can call."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    machine = target.create_target_machine(
        features=FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    entry = ir.Module()
    Entry(entry, symbol, version)
    module = _retargeted(str(entry), machine)
    module.link_in(_retargeted(version.code, machine))
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _retargeted(code: str, machine: Any) -> Any:
    code = re.sub(r"^target (triple|datalayout) = .*$", "", code, flags=re.MULTILINE)
    header = f'target triple = "{TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    return llvm.parse_assembly(header + code)
