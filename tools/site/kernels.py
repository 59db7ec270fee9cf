"""Compiles every kernel ahead of time, to one WebAssembly library that Pyodide loads.

numba writes LLVM's language for no processor in particular, and LLVM then optimises it for
WebAssembly. Run it in a process of its own, since it sets numba up differently.
"""

import os

# Unoptimised, or the sizes of this machine's pointers would be built into the code.
os.environ.update(NUMBA_OPT="0", NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
os.environ.update(NUMBA_LOOP_VECTORIZE="0", NUMBA_SLP_VECTORIZE="0", NUMBA_NUM_THREADS="1")

import pickle
import re
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir

from learnscope.base.kernel_cache import KernelCache
from learnscope.base.precompiled import entry_name
from tools.site.unboxing import Entry, Version, can_cross, can_return

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"


def _for_webassembly(text: str, machine: Any) -> Any:
    text = re.sub(r"^target (triple|datalayout) = .*$", "", text, flags=re.MULTILINE)
    header = f'target triple = "{TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    return llvm.parse_assembly(header + text)


def _library(signatures: dict[tuple[str, str], list[Any]], machine: Any) -> Any:
    entries = ir.Module()
    modules = []
    names = set()
    for (home, attribute), wanted in signatures.items():
        kernel = getattr(import_module(home), attribute)
        versions = []
        for parameters in wanted:
            kernel.compile(parameters)
            compiled = kernel.overloads[parameters]
            signature = compiled.signature
            if all(map(can_cross, parameters)) and can_return(signature.return_type):
                name = compiled.fndesc.llvm_func_name
                versions.append(Version(name, signature.args, signature.return_type))
                modules.append(compiled.library.get_llvm_str())
        names.add(entry_name(kernel.py_func))
        Entry(entries, entry_name(kernel.py_func), versions)
        print(f"{len(versions):2} × {entry_name(kernel.py_func)}")
    whole = _for_webassembly(str(entries), machine)
    for text in modules:
        module = _for_webassembly(text, machine)
        for function in module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "weak_odr"  # a kernel may also be a part of another
        whole.link_in(module)
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name not in names:
            value.linkage = "internal"
    whole.verify()
    return whole


def compile_kernels(signatures: Path, out: Path) -> None:
    KernelCache.load_overload = lambda *_: None  # type: ignore[method-assign]  # it keeps no IR
    KernelCache.save_overload = lambda *_: None  # type: ignore[method-assign]
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    machine = target.create_target_machine(
        features=FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    library = _library(pickle.loads(signatures.read_bytes()), machine)
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(library, passes)
    with tempfile.TemporaryDirectory() as folder:
        code = Path(folder) / "kernels.o"
        code.write_bytes(machine.emit_object(library))
        linker = [sys.executable, "-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic"]
        options = ["--import-memory", "--allow-undefined", "--strip-all"]
        subprocess.run([*linker, *options, code, "-o", out], check=True)


if __name__ == "__main__":
    compile_kernels(Path(sys.argv[1]), Path(sys.argv[2]))
