<!-- Where a template goes. With an `earlier` listing it can be the next version of that. -->
<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed } from 'vue'
import { isAtLeast, spaces } from '@/api/space'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import { updateWords } from '../import/consent'
import { plazaNames, plazaOf, type Listing } from '../plaza'
import type { Placement } from './publication'

const props = defineProps<{ kind: Listing['kind']; earlier?: Listing }>()
const placement = defineModel<Placement>({ required: true })

const t = texts({
  where: ['Publish to', '发布到'],
  team: (name: string) => [`Team: ${name}`, `团队：${name}`],
  next: (name: string, version: number) => [`“${name}”, as its version ${version}`, `“${name}”，作为第 ${version} 版`],
  everyone: ['Everyone who uses this server can find it.', '本服务器的所有用户都能找到它。'],
  members: ['Only the team’s members can find it.', '只有该团队的成员能找到它。'],
  told: [
    'Those who imported it are told, and choose whether to update.',
    '导入过它的人会收到通知，并自行决定是否更新。',
  ],
  keep: ['Keep the earlier versions', '保留历史版本'],
})

const [PLAZA, NEXT] = ['plaza', 'next']
const options = computed(() => [
  ...(props.earlier ? [{ value: NEXT, label: t.next(props.earlier.name, props.earlier.version + 1) }] : []),
  { value: PLAZA, label: plazaNames[plazaOf(props.kind)] },
  ...spaces.value
    .filter(({ kind, role }) => kind === 'team' && isAtLeast(role, 'editor'))
    .map(({ id, name }) => ({ value: id, label: t.team(name) })),
])
const chosen = computed({
  get: () => (placement.value.replaces ? NEXT : (placement.value.team ?? PLAZA)),
  set: (value) =>
    (placement.value =
      value === NEXT
        ? { replaces: props.earlier?.id, team: props.earlier?.team }
        : value === PLAZA
          ? {}
          : { team: value }),
})
</script>

<template>
  <FormField
    v-slot="{ id }"
    :label="t.where"
    field="team"
    :help="placement.replaces ? t.told : placement.team ? t.members : t.everyone"
  >
    <ChoiceSelect :id="id" v-model:value="chosen" :options="options" />
  </FormField>
  <template v-if="placement.replaces">
    <TextField
      :model-value="placement.note"
      :label="updateWords.note"
      field="note"
      type="textarea"
      @update:model-value="placement = { ...placement, note: $event || undefined }"
    />
    <NCheckbox :checked="placement.keep_old !== false" @update:checked="placement = { ...placement, keep_old: $event }">
      {{ t.keep }}
    </NCheckbox>
  </template>
</template>
