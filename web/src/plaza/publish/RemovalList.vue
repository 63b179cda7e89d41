<script setup lang="ts">
import { EyeOff } from '@lucide/vue'
import { NCheckbox } from 'naive-ui'
import { computed } from 'vue'
import type { Schemas } from '@/api/types'
import { texts, type Pair } from '@/language'
import IconLines from '../IconLines.vue'
import { describePlace } from '../slots'
import type { Preview } from './publication'

/** `kept` are the fields whose sample data is to be shared after all. */
const props = defineProps<{ preview: Preview; kept: string[] }>()
const emit = defineEmits<{ keep: [fields: string[]] }>()

const t = texts({
  label: ['Taken out', '已去除'],
  nothing: ['Nothing private was found in it.', '没有发现需要去除的私密内容。'],
  keep: ['Share it', '仍要分享'],
})
const reasons = texts({
  connection: ['Your connection. Importers choose their own.', '你的连接，由导入者改选自己的。'],
  belonging: ['Something of your space. Importers choose their own.', '你空间里的资源，由导入者改选自己的。'],
  secret: ['A secret that your space has stored.', '你的空间里保存的凭据。'],
  token: ['It looks like a pasted token or password.', '看起来是粘贴进去的令牌或密码。'],
  address: ['A private address or an internal host.', '内网地址或内部主机名。'],
  recipient: ['A recipient, or someone’s contact or identity.', '收件人，或个人的联系方式、证件号码。'],
  sample: ['Sample data, which may be real.', '示例数据，其中可能有真实信息。'],
  history: ['A rule that is off, or was learned from your runs.', '已停用的规则，或从你的执行记录中总结的规则。'],
  marked: ['You marked it as private.', '你标记为保密的内容。'],
} satisfies Record<Schemas['RemovalReason'], Pair>)

// Samples come last and in one order, so that ticking one does not move it.
const lines = computed(() => {
  const { removed, template } = props.preview
  const samples = new Set([...removed.filter(({ why }) => why === 'sample').map(({ field }) => field), ...props.kept])
  const all = [
    ...removed.filter(({ why }) => why !== 'sample'),
    ...[...samples].sort().map((field) => ({ field, why: 'sample' as const })),
  ]
  return all.map(({ field, why }) => ({
    field,
    why,
    icon: EyeOff,
    text: describePlace(field, template),
    detail: reasons[why],
  }))
})

function keep(field: string, isKept: boolean) {
  emit('keep', isKept ? [...props.kept, field] : props.kept.filter((other) => other !== field))
}
</script>

<template>
  <IconLines v-if="lines.length" v-slot="{ line }" :lines="lines" :label="t.label">
    <NCheckbox
      v-if="line.why === 'sample'"
      size="small"
      :checked="kept.includes(line.field)"
      @update:checked="keep(line.field, $event)"
    >
      {{ t.keep }}
    </NCheckbox>
  </IconLines>
  <p v-else class="muted">{{ t.nothing }}</p>
</template>
