<!-- A list of texts, one on each line. -->
<script setup lang="ts">
import { texts } from '@/language'
import ChipInput from '@/steps/values/ChipInput.vue'
import { toUnits } from '@/steps/values/chips'
import { useScope } from '@/steps/values/scope'
import { readTemplate, tidy, writeTemplate, type Part } from '@/steps/values/template'
import { useTyping } from './typing'

const props = defineProps<{ label: string; isNumeric?: boolean }>()
const model = defineModel<unknown>()

const t = texts({ hint: ['One on each line', '每行一个'] })
const hasChips = !!useScope()

function read(list: unknown): Part[] {
  const lines = Array.isArray(list) ? list.map(String) : []
  return tidy(lines.flatMap((line, at) => [at ? '\n' : '', ...(hasChips ? readTemplate(line) : [line])]))
}

function write(parts: Part[]): unknown {
  const lines: Part[][] = [[]]
  for (const unit of toUnits(parts)) {
    if (unit === '\n') lines.push([])
    else lines.at(-1)?.push(unit)
  }
  const list = lines.map((line) => (hasChips ? writeTemplate(line) : line.join('')).trim()).filter(Boolean)
  const typed = list.map((line) => (props.isNumeric && /^-?\d{1,15}$/.test(line) ? Number(line) : line))
  return typed.length ? typed : undefined
}

const parts = useTyping(model, read, write)
</script>

<template>
  <ChipInput v-model="parts" :label="label" :placeholder="t.hint" :rows="2" />
</template>
