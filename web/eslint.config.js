import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import typescript from 'typescript-eslint'

const exactJson = 'It rounds large integers: use @/api/json.'
const secureOnly = 'Browsers lack it on plain HTTP.'

export default typescript.config(
  { ignores: ['dist', 'test-results', 'src/api/openapi.d.ts'] },
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/recommended'],
  prettier,
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: typescript.parser } },
    rules: {
      // The type checker does these, and knows the browser's globals.
      'no-undef': 'off',
      'vue/require-default-prop': 'off',
      'vue/no-undef-components': ['error', { ignorePatterns: ['Router(Link|View)'] }],
      'vue/no-v-html': 'error',
    },
  },
  {
    files: ['src/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'JSON', message: exactJson },
        { object: 'crypto', property: 'randomUUID', message: secureOnly },
        { object: 'navigator', property: 'clipboard', message: secureOnly },
      ],
    },
  },
)
