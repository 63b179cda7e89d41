import { expect, test } from 'vitest'
import { parametersAfter } from './saved'

test('a template drops only the values that are picked whole from a step that is not there', () => {
  const kept = {
    here: '{{ steps.read.output.rows }}',
    input: '{{ input.day }}',
    text: 'There are {{ steps.gone.output.count }} rows',
    limit: 5,
  }
  expect(parametersAfter({ ...kept, rows: '{{ steps.gone.output.rows }}' }, [{ id: 'read' }])).toEqual(kept)
})
