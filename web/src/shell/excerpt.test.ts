import { expect, test } from 'vitest'
import { excerpt } from './excerpt'

test.each([
  ['Valve V1 is checked weekly. Valve V2 is not.', 'valve v2', '…ked weekly. Valve V2 is not.'],
  [
    '出差前须填写申请单，由部门负责人签字。住宿费每晚四百元。',
    '住宿费的标准',
    '…请单，由部门负责人签字。住宿费每晚四百元。',
  ],
  ['住宿费每晚四百元。', '每晚', '住宿费每晚四百元。'],
  ['住宿费每晚四百元。', 'hotel', '住宿费每晚四百元。'],
])('%s is shown near %s', (text, query, shown) => expect(excerpt(text, query)).toBe(shown))
