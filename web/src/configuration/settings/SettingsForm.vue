<script setup lang="ts">
import { NCheckbox, NSelect } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { api } from '@/api'
import { copyJson, writeJson } from '@/api/json'
import { timezone } from '@/api/login'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import FormField from '@/common/FormField.vue'
import SaveBar from '@/common/SaveBar.vue'
import SettingRow from '@/common/SettingRow.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import { guardUnsaved } from '@/common/unsaved'
import { language, texts } from '@/language'
import { languageNames, words } from '@/language/words'
import EntryList from './EntryList.vue'
import SandboxState from './SandboxState.vue'
import { zoneChoices } from './zones'

type Settings = Required<Schemas['Settings']>

const props = defineProps<{ settings: Schemas['Settings'] }>()

const t = texts({
  zone: ['Time zone', '时区'],
  zoneHelp: [
    'Times are shown in this zone, and new schedules use it. Schedules that are already saved keep theirs.',
    '页面上的时间按此时区显示，新建的定时计划也使用它。已保存的计划仍沿用原来的时区。',
  ],
  language: ['Language of alerts', '告警语言'],
  languageHelp: [
    'For alerts sent by e-mail or to a chat, unless the task names another.',
    '通过邮件或群消息发出的告警使用这种语言，任务中另有指定的除外。',
  ],
  reach: ['Addresses that members may reach', '成员可访问的内网地址'],
  reachHelp: [
    'Members’ tasks cannot reach the internal network, except what is listed here. Write a host (erp.corp, *.plant.corp), a host and port (10.0.0.5:5432) or a range (192.168.10.0/24).',
    '成员的任务默认不能访问内网，只有这里列出的地址例外。可填写主机（erp.corp、*.plant.corp）、主机和端口（10.0.0.5:5432）或网段（192.168.10.0/24）。',
  ],
  addAddress: ['Add an address', '添加地址'],
  sandbox: ['Sandbox for code', '代码沙箱'],
  sandboxHelp: [
    'In the sandbox, commands and scripts see only their own space’s files and the system’s programs.',
    '在沙箱中，命令和脚本只能看到所在空间的文件和系统程序。',
  ],
  network: ['Network for members’ scripts', '成员脚本的网络访问'],
  networkHelp: [
    'With it, their commands and scripts reach everything that this server can, whatever the list of addresses says. Admins’ always do.',
    '开启后，成员的命令和脚本能访问本服务器可达的所有地址，不受内网地址列表限制。管理员的命令和脚本始终可以联网。',
  ],
  allowNetwork: ['Let members’ commands and scripts use the network', '允许成员的命令和脚本访问网络'],
  origins: ['Websites that may call the API', '允许调用 API 的网站'],
  originsHelp: [
    'Needed only if another website’s pages call this server from the browser (CORS). They still need an API key. Write the address with no path, or * for any website.',
    '仅当其他网站的页面要在浏览器里调用本服务（跨域）时才需要填写，调用时仍需 API 密钥。地址不带路径；填 * 表示任何网站。',
  ],
  addOrigin: ['Add a website', '添加网站'],
})

const { success } = useFeedback()
const saved = shallowRef(props.settings as Settings)
const sent = shallowRef(saved.value)
const form = ref(copyJson(saved.value))
const zones = computed(() => zoneChoices(saved.value.timezone, language.value))
const languages = Object.entries(languageNames).map(([value, label]) => ({ value, label }))

const isChanged = () => writeJson(form.value) !== writeJson(saved.value)
guardUnsaved(isChanged)

const tidy = (entries: string[]) => [...new Set(entries.map((entry) => entry.trim()).filter(Boolean))]

async function save() {
  form.value.outbound_allow = tidy(form.value.outbound_allow)
  form.value.cors_origins = tidy(form.value.cors_origins)
  sent.value = copyJson(form.value)
  // Only what was changed here is sent, so that another admin's change to the rest stays.
  const names = Object.keys(sent.value) as (keyof Settings)[]
  const changed = names.filter((name) => writeJson(sent.value[name]) !== writeJson(saved.value[name]))
  const body = Object.fromEntries(changed.map((name) => [name, sent.value[name]]))
  saved.value = (await api.patch('/settings', { body })) as Settings
  form.value = copyJson(saved.value)
  timezone.value = saved.value.timezone
  success(words.saved)
}
</script>

<template>
  <SubmitForm :send="save">
    <SettingRow :title="t.zone" :explanation="t.zoneHelp">
      <FormField field="timezone">
        <NSelect v-model:value="form.timezone" filterable :options="zones" :input-props="{ 'aria-label': t.zone }" />
      </FormField>
    </SettingRow>
    <SettingRow :title="t.language" :explanation="t.languageHelp">
      <FormField field="language">
        <NSelect
          v-model:value="form.language"
          filterable
          :options="languages"
          :input-props="{ 'aria-label': t.language }"
        />
      </FormField>
    </SettingRow>
    <SettingRow :title="t.reach" :explanation="t.reachHelp">
      <EntryList
        v-model="form.outbound_allow"
        field="outbound_allow"
        placeholder="erp.corp:443"
        :label="t.reach"
        :add-label="t.addAddress"
        :sent="sent.outbound_allow"
      />
    </SettingRow>
    <SettingRow :title="t.sandbox" :explanation="t.sandboxHelp">
      <SandboxState />
    </SettingRow>
    <SettingRow :title="t.network" :explanation="t.networkHelp">
      <FormField field="process_network">
        <NCheckbox v-model:checked="form.process_network">{{ t.allowNetwork }}</NCheckbox>
      </FormField>
    </SettingRow>
    <SettingRow :title="t.origins" :explanation="t.originsHelp">
      <EntryList
        v-model="form.cors_origins"
        field="cors_origins"
        placeholder="https://oa.example.com"
        :label="t.origins"
        :add-label="t.addOrigin"
        :sent="sent.cors_origins"
      />
    </SettingRow>
    <template #actions="{ isBusy }"><SaveBar :is-busy="isBusy" :is-changed="isChanged()" /></template>
  </SubmitForm>
</template>
