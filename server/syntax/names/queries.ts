// What each grammar calls a definition, as tree-sitter's tags queries. `@name` names the node that
// `@function`, `@type` or `@value` captures. A `@scope` only gives its name to what it holds, and an
// `@owner` is the type that a method is declared outside of.
import type { Grammar } from '../../../models/rules/repositories/code/grammars.ts';

function named(kind: string, nodes: string): string {
  return nodes
    .split(' ')
    .map((node) => `(${node} name: (_) @name) @${kind}`)
    .join('\n');
}

const LAMBDA = '[(arrow_function) (function_expression) (generator_function)]';
/** As in `a.get = a.header = function () {}`. */
const CHAINS = [
  LAMBDA,
  `(assignment_expression right: ${LAMBDA})`,
  `(assignment_expression right: (assignment_expression right: ${LAMBDA}))`,
];
const ASSIGNED = CHAINS.map(
  (value) => `
(variable_declarator name: (identifier) @name value: ${value}) @function
(assignment_expression left: (identifier) @name right: ${value}) @function
(assignment_expression left: (member_expression property: (_) @name) right: ${value}) @function`,
).join('');
const VARIABLE = '(variable_declarator name: (identifier) @name) @value';

const SCRIPT = `
${named('function', 'function_declaration generator_function_declaration function_expression generator_function method_definition')}
${named('type', 'class_declaration class')}
${ASSIGNED}
(variable_declarator name: (identifier) @name value: (class)) @type
(pair key: [(property_identifier) @name (string (string_fragment) @name)] value: ${LAMBDA}) @function
(program [(lexical_declaration ${VARIABLE}) (variable_declaration ${VARIABLE})])
(export_statement (lexical_declaration ${VARIABLE}))`;

const TYPED_SCRIPT = `${SCRIPT}
${named('function', 'function_signature method_signature abstract_method_signature')}
${named('type', 'abstract_class_declaration interface_declaration type_alias_declaration enum_declaration')}
${named('scope', 'internal_module')}
(public_field_definition name: (_) @name value: ${LAMBDA}) @function`;

const C = `
(function_definition declarator: (_) @name) @function
(type_definition declarator: (_) @name) @type
(struct_specifier name: (_) @name body: (_)) @type
(union_specifier name: (_) @name body: (_)) @type
(enum_specifier name: (_) @name body: (_)) @type
${named('function', 'preproc_function_def')}
${named('value', 'preproc_def enumerator')}`;

export const QUERIES: Partial<Record<Grammar, string>> = {
  bash: named('function', 'function_definition'),
  c: C,
  'c-sharp': `
${named('function', 'method_declaration constructor_declaration local_function_statement')}
${named('type', 'class_declaration interface_declaration struct_declaration enum_declaration record_declaration delegate_declaration')}
${named('value', 'property_declaration enum_member_declaration')}`,
  cpp: `${C}
(class_specifier name: (_) @name body: (_)) @type
${named('type', 'alias_declaration concept_definition')}`,
  go: `
${named('function', 'function_declaration method_elem')}
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name) @function
${named('type', 'type_spec type_alias')}
(source_file (const_declaration (const_spec name: (identifier) @name) @value))
(source_file (var_declaration [(var_spec name: (identifier) @name) @value
  (var_spec_list (var_spec name: (identifier) @name) @value)]))`,
  java: `
${named('function', 'method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration')}
${named('type', 'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration')}
${named('value', 'enum_constant')}
(field_declaration declarator: (variable_declarator name: (_) @name)) @value`,
  javascript: `${SCRIPT}
(field_definition property: (_) @name value: ${LAMBDA}) @function`,
  php: `
${named('function', 'function_definition method_declaration')}
${named('type', 'class_declaration interface_declaration trait_declaration enum_declaration')}`,
  python: `
${named('function', 'function_definition')}
${named('type', 'class_definition')}
(assignment left: (identifier) @name right: (lambda)) @function
(module (expression_statement (assignment left: (identifier) @name) @value))`,
  ruby: `
${named('function', 'method singleton_method')}
${named('type', 'class module')}
(assignment left: (constant) @name) @value`,
  rust: `
${named('function', 'function_item function_signature_item macro_definition')}
${named('type', 'struct_item enum_item union_item trait_item type_item associated_type')}
${named('value', 'const_item static_item enum_variant')}
${named('scope', 'mod_item')}
(impl_item type: (_) @name) @scope`,
  tsx: TYPED_SCRIPT,
  typescript: TYPED_SCRIPT,
};

// The nodes below are named for all grammars at once, since each ignores those that it lacks.

export const COMMENTS = ['comment', 'line_comment', 'block_comment'];

/** The literal parts of strings. What a string interpolates is code. */
export const STRINGS = [
  'heredoc_content',
  'interpreted_string_literal_content',
  'jsx_text',
  'multiline_string_fragment',
  'raw_string_content',
  'raw_string_literal_content',
  'string_content',
  'string_fragment',
  'string_literal_content',
  'string_start',
  'system_lib_string',
  'verbatim_string_literal',
];

export const IMPORTS = [
  'import_declaration',
  'import_from_statement',
  'import_statement',
  'namespace_use_declaration',
  'use_declaration',
  'using_directive',
];

/** These belong to the definition that they hold. */
export const WRAPPERS = ['decorated_definition', 'export_statement', 'template_declaration'];
