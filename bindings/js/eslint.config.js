import js from '@eslint/js';
import ts from 'typescript-eslint';

export default [
  { ignores: ['dist', 'build'] },
  js.configs.recommended,
  ...ts.configs.recommended,
  { rules: { eqeqeq: 'error' } },
];
