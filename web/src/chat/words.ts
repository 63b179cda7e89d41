import { texts } from '@/language'

export const chatWords = texts({
  new: ['New conversation', '新对话'],
  conversations: ['Conversations', '对话列表'],
})
