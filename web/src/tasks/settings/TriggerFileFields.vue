<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import ConnectionSelect from '@/schema/ConnectionSelect.vue'
import DurationInput from '@/schema/DurationInput.vue'
import { FILE_KINDS } from '../events'
import { keyOf } from '../keyOf'
import FieldRow from './FieldRow.vue'

defineProps<{ field: string }>()
const file = defineModel<Schemas['FileTrigger']>({ required: true })

const t = texts({
  location: ['Location', '文件位置'],
  folder: ['Folder', '文件夹'],
  folderHelp: ['The top folder, if left empty.', '不填则为最上层文件夹。'],
  pattern: ['Only names like', '文件名匹配'],
  patternHelp: ['* stands for anything.', '* 代表任意字符。'],
  every: ['Look every', '检查间隔'],
  stable: ['Wait until unchanged for', '文件多久不变才算写完'],
  recursive: ['Include the folders inside it', '包含子文件夹'],
  existing: ['Also handle the files that are there at the first start', '首次启动时，已有的文件也要处理'],
})

const connection = keyOf(file, 'connection', null)
const [folder, pattern] = [keyOf(file, 'folder', ''), keyOf(file, 'pattern', '')]
const [every, stableFor] = [keyOf(file, 'every', null), keyOf(file, 'stable_for', null)]
const [recursive, existing] = [keyOf(file, 'recursive', false), keyOf(file, 'existing', false)]
</script>

<template>
  <FormField v-slot="{ id }" :label="t.location" :field="`${field}.connection`">
    <ConnectionSelect :id="id" v-model="connection" :kind="FILE_KINDS" />
  </FormField>
  <FieldRow>
    <TextField v-model="folder" :label="t.folder" :field="`${field}.folder`" :help="t.folderHelp" placeholder="inbox" />
    <TextField
      v-model="pattern"
      :label="t.pattern"
      :field="`${field}.pattern`"
      :help="t.patternHelp"
      placeholder="*.csv; *.xlsx"
    />
  </FieldRow>
  <FieldRow>
    <FormField v-slot="{ id }" :label="t.every" :field="`${field}.every`">
      <DurationInput :id="id" v-model="every" placeholder="10s" />
    </FormField>
    <FormField v-slot="{ id }" :label="t.stable" :field="`${field}.stable_for`">
      <DurationInput :id="id" v-model="stableFor" placeholder="10s" />
    </FormField>
  </FieldRow>
  <div class="row wrap">
    <NCheckbox v-model:checked="recursive">{{ t.recursive }}</NCheckbox>
    <NCheckbox v-model:checked="existing">{{ t.existing }}</NCheckbox>
  </div>
</template>
