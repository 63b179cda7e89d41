<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { copyJson, writeJson } from '@/api/json'
import type { Schemas } from '@/api/types'
import { useFeedback } from '@/common/feedback'
import SaveBar from '@/common/SaveBar.vue'
import SettingRow from '@/common/SettingRow.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import { guardUnsaved } from '@/common/unsaved'
import ChoiceField from '@/configuration/ChoiceField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import { signInWords } from '../words'
import NumberField from './NumberField.vue'

type Policy = Required<Schemas['SignInPolicy']> & { password: Required<Schemas['PasswordPolicy']> }

const props = defineProps<{ policy: Schemas['SignInPolicy'] }>()
const emit = defineEmits<{ saved: [] }>()

const t = texts({
  passwords: ['Passwords', '密码要求'],
  passwordsHelp: [
    'For local accounts, whenever a password is set. The kinds of characters are capitals, small letters, digits and symbols.',
    '适用于本地账号，在设置密码时检查。字符种类指大写字母、小写字母、数字和符号。',
  ],
  min_length: ['Least length', '最短长度'],
  kinds: ['Kinds of characters', '字符种类数'],
  history: ['Recent passwords barred', '禁止重复最近几次'],
  max_age_days: ['Days until it expires (0: never)', '有效天数（0 为不限）'],
  withoutName: ['It must not contain the username', '不能包含用户名'],
  totpHelp: [
    'Who must use a code from an authenticator app. They set it up at their next login. Single sign-on users are checked by their provider.',
    '哪些人必须使用验证器应用的动态验证码，他们将在下次登录时完成设置。单点登录用户由身份提供方验证。',
  ],
  optional: ['Optional', '自愿开启'],
  admins: ['Admins and auditors', '管理员和审计员'],
  everyone: ['Everyone', '所有人'],
  idle: ['Idle logout', '无操作自动退出'],
  idleHelp: [
    'The page warns first, and keeps unsaved work. API keys are not affected.',
    '退出前页面会先提醒，未保存的内容不会丢失。API 密钥不受影响。',
  ],
  minutes: ['Minutes (0: never)', '分钟（0 为不退出）'],
  keys: ['API keys of outside accounts', '外部账号的 API 密钥'],
  keysHelp: [
    'They work for this long after the directory or provider last vouched for their owner. The directory is asked every 15 minutes; the provider only at a login.',
    '目录或身份提供方最近一次确认用户之后，其密钥在这段时间内有效。目录每 15 分钟核对一次；身份提供方只在登录时确认。',
  ],
  days: ['Days', '天数'],
})

const { success } = useFeedback()
const form = ref(copyJson(props.policy as Policy))
const who = computed(() => (['optional', 'admins', 'everyone'] as const).map((value) => ({ value, label: t[value] })))
const isChanged = () => writeJson(form.value) !== writeJson(props.policy)
guardUnsaved(isChanged)

async function save() {
  await api.put('/sign-in/policy', { body: form.value })
  emit('saved')
  success(words.saved)
}
</script>

<template>
  <SubmitForm :send="save">
    <SettingRow :title="t.passwords" :explanation="t.passwordsHelp">
      <div class="numbers">
        <NumberField
          v-for="name in ['min_length', 'kinds', 'history', 'max_age_days'] as const"
          :key="name"
          v-model="form.password[name]"
          :label="t[name]"
          :field="`password.${name}`"
        />
        <NCheckbox v-model:checked="form.password.without_username" class="whole">{{ t.withoutName }}</NCheckbox>
      </div>
    </SettingRow>
    <SettingRow :title="signInWords.totp" :explanation="t.totpHelp">
      <ChoiceField v-model="form.totp" :choices="who" />
    </SettingRow>
    <SettingRow :title="t.idle" :explanation="t.idleHelp">
      <NumberField v-model="form.idle_minutes" :label="t.minutes" field="idle_minutes" />
    </SettingRow>
    <SettingRow :title="t.keys" :explanation="t.keysHelp">
      <NumberField v-model="form.outside_key_days" :label="t.days" field="outside_key_days" />
    </SettingRow>
    <template #actions="{ isBusy }"><SaveBar :is-busy="isBusy" :is-changed="isChanged()" /></template>
  </SubmitForm>
</template>

<style scoped>
.numbers {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 10px 12px;
}
.whole {
  grid-column: 1 / -1;
}
</style>
