// runtime.py adds this to the interpreter's loader.
//
// MicroPython raises with `longjmp`. For that, the published build makes each call from its bytecode loop
// through a JavaScript function, `invoke_...`, which costs more than most of those calls. This small
// WebAssembly module does the same without leaving WebAssembly.

/** Put the module's functions among the imports, and return what connects it to the interpreter. */
export function keepCallsInWebAssembly(imports) {
  const [I32, FUNCTION_TYPE, FUNCTION_REFERENCE, NO_RESULT] = [0x7f, 0x60, 0x70, 0x40];
  const [TRY, CATCH, THROW, END, RETURN, CALL_INDIRECT] = [0x06, 0x07, 0x08, 0x0b, 0x0f, 0x11];
  const [GET, SET, CONSTANT, ADD] = [0x20, 0x21, 0x41, 0x6a];
  const number = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...number(value >> 7)]);
  const sized = (bytes) => [...number(bytes.length), ...bytes];
  const list = (items) => [...number(items.length), ...items.flat()];
  const section = (id, items) => [id, ...sized(list(items))];
  const exported = (name, kind, index) => [...sized([...new TextEncoder().encode(name)]), kind, index];

  // All parameters are 32-bit integers, so their count and that of the results name a type.
  const type = (parameters, results) => 2 * parameters + results;
  const integers = (count) => sized(Array(count).fill(I32));
  const types = Array.from({ length: 16 }, (_, at) => [FUNCTION_TYPE, ...integers(at >> 1), ...integers(at & 1)]);
  const call = (parameters, results) => [CALL_INDIRECT, type(parameters, results), 0];

  // The table holds these functions of the interpreter, and after them a copy of its own table.
  const helpers = ["emscripten_stack_get_current", "_emscripten_stack_restore", "setThrew"];
  const saveStack = [CONSTANT, 0, ...call(0, 1)];
  const restoreStack = [CONSTANT, 1, ...call(1, 0)];
  const noteJump = [CONSTANT, 1, CONSTANT, 0, CONSTANT, 2, ...call(2, 0)];

  /** `invoke_vii(index, a, b)` calls the function at that index, which returns nothing and takes two integers. */
  function invoke(name) {
    const [, result, { length: count }] = name.match(/^invoke_([iv])(i*)$/);
    const results = result === "i" ? 1 : 0;
    const stack = count + 1;
    const parameters = Array.from({ length: count }, (_, at) => [GET, at + 1]).flat();
    const code = [
      [...saveStack, SET, stack],
      [TRY, NO_RESULT, ...parameters, GET, 0, CONSTANT, helpers.length, ADD, ...call(count, results), RETURN],
      [CATCH, 0, GET, stack, ...restoreStack, ...noteJump, END],
      results ? [CONSTANT, 0] : [],
    ];
    return { name, type: type(count + 1, results), code: code.flat() };
  }

  const names = Object.keys(imports).filter((name) => name.startsWith("invoke_"));
  const functions = [...names.map(invoke), { name: "_emscripten_throw_longjmp", type: 0, code: [THROW, 0] }];
  const signatures = functions.map((one) => [one.type]);
  const bodies = functions.map((one) => sized([...list([[1, I32]]), ...one.code, END]));
  const binary = [
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(1, types),
    section(3, signatures),
    section(4, [[FUNCTION_REFERENCE, 0, 0]]),
    section(13, [[0, type(0, 0)]]), // the one kind of exception
    section(7, [exported("table", 1, 0), ...functions.map((one, at) => exported(one.name, 0, at))]),
    section(10, bodies),
  ];
  const { table, ...calls } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(binary.flat()))).exports;
  Object.assign(imports, calls);

  return (exports) => {
    const own = exports.__indirect_function_table;
    // WebKit does not call a function that was given to `grow`, so each one is set.
    table.grow(helpers.length + own.length);
    for (const [index, name] of helpers.entries()) table.set(index, exports[name]);
    for (let index = 0; index < own.length; index++) table.set(helpers.length + index, own.get(index));
  };
}
