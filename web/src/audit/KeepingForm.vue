<!-- An admin changes these; an auditor only reads them. -->
<script setup lang="ts">
import { NCheckbox, NInputNumber } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { api } from '@/api'
import { writeJson } from '@/api/json'
import { isAdmin } from '@/api/login'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import FormField from '@/common/FormField.vue'
import { lockFields } from '@/common/lock'
import SaveBar from '@/common/SaveBar.vue'
import SettingRow from '@/common/SettingRow.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import { guardUnsaved } from '@/common/unsaved'
import ChoiceField from '@/configuration/ChoiceField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import ForwardingStatus from './ForwardingStatus.vue'

type Settings = Schemas['AuditSettings']
type Transport = Schemas['SyslogTransport'] | 'off'

const props = defineProps<{ settings: Settings }>()

const t = texts({
  keep: ['How long entries are kept', '保留期限'],
  keepHelp: ['At least 180 days. What is left can still be verified.', '至少 180 天。清理之后，其余记录仍可校验。'],
  forEver: ['Keep them for ever', '永久保留'],
  days: ['Days', '天数'],
  syslog: ['Forward to syslog', '转发到 Syslog'],
  syslogHelp: [
    'New entries are sent as RFC 5424 messages. Over TCP and TLS they wait out an outage. Details from spaces with a level are withheld.',
    '新记录按 RFC 5424 格式发送。使用 TCP 或 TLS 时，中断期间的记录会在恢复后补发。带密级空间的详情不会发送。',
  ],
  off: ['Off', '不转发'],
  host: ['Host', '主机'],
  port: ['Port', '端口'],
  authority: ['Issuer’s certificate (PEM), if it is a private one', '私有签发机构的证书（PEM，可选）'],
  shorten: ['Remove older entries?', '清理更早的记录？'],
  shortenHelp: (days: number) => [
    `Entries older than ${days} days will be removed for good, from now on.`,
    `从现在起，超过 ${days} 天的记录将被永久删除。`,
  ],
})

const { confirm, success } = useFeedback()
lockFields(() => !isAdmin.value)

const formOf = ({ keep_days, syslog }: Settings) => ({
  isForEver: !keep_days,
  days: keep_days ?? (365 as number | null),
  transport: (syslog?.transport ?? 'off') as Transport,
  host: syslog?.host ?? '',
  port: syslog?.port ?? null,
  authority: syslog?.authority ?? '',
})
const saved = shallowRef(props.settings)
const form = ref(formOf(saved.value))
const transports = computed(() =>
  (['off', 'tls', 'tcp', 'udp'] as const).map((value) => ({
    value,
    label: value === 'off' ? t.off : value.toUpperCase(),
  })),
)

const isChanged = () => writeJson(form.value) !== writeJson(formOf(saved.value))
guardUnsaved(isChanged)

async function save() {
  const { isForEver, days, transport, host, port } = form.value
  const authority = (transport === 'tls' && form.value.authority.trim()) || null
  const keep_days = isForEver ? null : (days ?? 0)
  const isShorter = keep_days && keep_days >= 180 && keep_days < (saved.value.keep_days ?? Infinity)
  if (isShorter && !(await confirm(t.shorten, t.shortenHelp(keep_days), words.save))) return
  const syslog = transport === 'off' ? null : { transport, host: host.trim(), port, authority }
  saved.value = await api.put('/audit/settings', { body: { keep_days, syslog } })
  form.value = formOf(saved.value)
  success(words.saved)
}
</script>

<template>
  <SubmitForm :send="save">
    <SettingRow :title="t.keep" :explanation="t.keepHelp">
      <div class="stack">
        <NCheckbox v-model:checked="form.isForEver">{{ t.forEver }}</NCheckbox>
        <FormField v-if="!form.isForEver" v-slot="{ id }" field="keep_days" :label="t.days">
          <NInputNumber
            v-model:value="form.days"
            :validator="Number.isInteger"
            :min="0"
            placeholder=""
            :input-props="{ id }"
          />
        </FormField>
      </div>
    </SettingRow>
    <SettingRow :title="t.syslog" :explanation="t.syslogHelp">
      <div class="stack">
        <ChoiceField v-model="form.transport" :choices="transports" />
        <template v-if="form.transport !== 'off'">
          <TextField v-model="form.host" field="syslog.host" :label="t.host" placeholder="syslog.corp" />
          <FormField v-slot="{ id }" field="syslog.port" :label="t.port">
            <NInputNumber
              v-model:value="form.port"
              :validator="Number.isInteger"
              :min="1"
              :max="65535"
              :show-button="false"
              :placeholder="form.transport === 'tls' ? '6514' : '514'"
              :input-props="{ id }"
            />
          </FormField>
          <TextField
            v-if="form.transport === 'tls'"
            v-model="form.authority"
            field="syslog.authority"
            type="textarea"
            :label="t.authority"
          />
        </template>
        <ForwardingStatus v-if="saved.syslog" :syslog="saved.syslog" />
      </div>
    </SettingRow>
    <template #actions="{ isBusy }"><SaveBar v-if="isAdmin" :is-busy="isBusy" :is-changed="isChanged()" /></template>
  </SubmitForm>
</template>
